-- The thief: the base player, with a slow gun and a pocket for stones.
local compose = require "base:ai.compose"
local distraction = require "base:stealth.distraction"
local weapons = require "base:player.weapons"

local thief = aggro.actor("thief", {
  extends = "base:player",
  tint = "#8890b8",
  light_meter = true,
  sneak_speed = 1.95,
  block_factor = 0.5,
  shot_damage = 20,
  shot_interval = 1,
  throw_item = "stone",
})

thief.states.play = compose.state(thief.super.states.play, distraction.on_key())

function thief.on.spawned(self, event)
  thief.super.on.spawned(self, event)
  weapons.hold(self, "sword")
end

aggro.on("ambush", function()
  aggro.view.send("hit_stop", { seconds = 0.12 })
end)

aggro.on("alarm", function()
  local player = aggro.world.player()
  if player then player.data.alarms = (player.data.alarms or 0) + 1 end
end)
