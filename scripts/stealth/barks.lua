-- Short lines, said as a subtitle and a sound, and rationed so that a squad does not talk at once.
--
-- Props: `barks`, the lines for each occasion, such as { spotted = { "Thief!", { text = "Stop!",
-- sound = "sounds/stop.ogg" } } }; `bark_gap` (3), the seconds after any line nearby, and
-- `bark_repeat` (10), after one for the same occasion; `bark_range` (25), how far it carries.
local cue = require "ai.cue"
local settings = require "ai.settings"
local squad = require "stealth.squad"

local barks = {}

---@alias stealth.Line string|{ text?: string, sound?: string|string[], seconds?: number }

local setting = settings.reader({ bark_gap = 3, bark_repeat = 10, bark_range = 25 })

---@param self aggro.Actor
---@param occasion string
---@return stealth.Line[]
local function lines_for(self, occasion)
  local all = self.props.barks
  if all and type(all) ~= "table" then
    error(("barks must be a table of lines by occasion, not a %s"):format(type(all)), 0)
  end
  local lines = all and all[occasion] or {}
  if type(lines) == "table" and not (lines.text or lines.sound) then return lines end
  return { lines }
end

---Forgets what is too old to matter.
---@param self aggro.Actor
---@param said table[]
---@param occasion string
---@param urgent? boolean
---@return boolean
local function is_its_turn(self, said, occasion, urgent)
  local now = aggro.world.time()
  for i = #said, 1, -1 do
    local line = said[i]
    if now >= line.quiet_until and now >= line.fresh_until then
      table.remove(said, i)
    elseif self:distance_to(line.position) <= setting(self, "bark_range") then
      if line.occasion == occasion and now < line.fresh_until then return false end
      if now < line.quiet_until and not urgent then return false end
    end
  end
  return true
end

---Says the squad's next line for the occasion, if it has any and nobody near has just spoken.
---@param self aggro.Actor
---@param occasion string
---@param urgent? boolean it may cut in on a line for another occasion
---@return boolean # whether it spoke
function barks.say(self, occasion, urgent)
  local lines, shared = lines_for(self, occasion), squad.data(self)
  shared.said = shared.said or {}
  shared.turns = shared.turns or {}
  if not (lines[1] and is_its_turn(self, shared.said, occasion, urgent)) then return false end
  local now, turn = aggro.world.time(), shared.turns[occasion] or math.random(#lines)
  local line = lines[turn % #lines + 1]
  if type(line) ~= "table" then line = { text = tostring(line) } end
  shared.turns[occasion] = turn + 1
  table.insert(shared.said, {
    occasion = occasion,
    position = self:position(),
    quiet_until = now + setting(self, "bark_gap"),
    fresh_until = now + setting(self, "bark_repeat"),
  })
  cue.sound(self, line.sound)
  if line.text then
    aggro.view.send("subtitle", {
      text = line.text,
      seconds = line.seconds,
      speaker = self,
      range = setting(self, "bark_range"),
    })
  end
  return true
end

---A part that says a line on entering the state.
---@param occasion string
---@param urgent? boolean
---@return aggro.State
function barks.on_enter(occasion, urgent)
  return {
    enter = function(self)
      barks.say(self, occasion, urgent)
    end,
  }
end

return barks
