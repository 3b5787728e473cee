-- Music by mood. It is asked for only when the mood changes, so a mod's own choice stands till then.
local alerts = require "view.alerts"
local menu = require "view.menu"
local rules = require "game.rules"

local CHECK_SECONDS, CALM_SECONDS = 0.5, 6
local BASE_TRACKS =
  { title = "music/title.ogg", calm = "music/calm.ogg", fight = "music/fight.ogg" }

local music = {
  ---@type table<string, string?> a mood without one is silent
  tracks = rules.is_base and BASE_TRACKS or rules.music,
}

local next_check = 0

---@param player? aggro.Actor
---@return string
local function mood(player)
  local view = aggro.storage
  local _, root = menu.current()
  if root == "title" or root == "ending" then return root end
  if not player then return "calm" end
  if not player:alive() then return "dead" end
  for _, enemy in ipairs(alerts.candidates(player)) do
    if alerts.noticed(enemy, player) then
      view.fought = { player = player, at = aggro.world.time() }
      break
    end
  end
  local fought = view.fought and view.fought.player == player and view.fought.at
  return fought and aggro.world.time() < fought + CALM_SECONDS and "fight" or "calm"
end

aggro.on("frame", function(frame)
  next_check = next_check - frame.dt
  if next_check > 0 or not aggro.storage.started then return end
  next_check = CHECK_SECONDS
  local now = mood(aggro.world.player())
  if now == aggro.storage.mood then return end
  aggro.storage.mood = now
  -- With no tracks at all, the music is left to the game's own scripts.
  if next(music.tracks) then aggro.audio.music(music.tracks[now]) end
  if now == "dead" and rules.has_base then aggro.audio.play("sounds/defeat.wav") end
end)

return music
