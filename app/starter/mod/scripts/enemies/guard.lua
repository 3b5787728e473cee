-- Save this file while the game is running, and the guard changes in the middle of the fight.
local compose = require "base:ai.compose"
local melee = require "base:ai.melee"
local target = require "base:ai.target"
local wander = require "base:ai.wander"

local guard = aggro.enemy("guard", {
  model = "base:models/knight.glb", -- `aggro model base:models/knight.glb` lists its clips
  clips = { idle = "idle", walk = "walk", attack = "attack" },
  tint = "#ff9977",
  health = 40,
  speed = 1.5,
  sight_range = 12,
  start = "roam",
  -- The rest are read by the library and by the states below. Add any of your own.
  patrol_radius = 3,
  chase_speed = 3.5,
  damage = 10,
})

function guard.on.spawned(self)
  self:attach("base:models/sword.glb", "hand_right")
end

-- A state can be made of the library's parts...
guard.states.roam = compose.state(wander.state(), target.lookout({ found = "chase" }))
guard.states.strike = melee.state({ done = "chase" })

-- ...or written out. Returning a state's name goes there.
guard.states.chase = {
  enter = function(self)
    self:play("jog")
  end,
  update = function(self)
    local foe = target.get(self)
    if not foe or target.lost(self) then return "roam", "lost the player" end
    -- It asks `self:can_strike`, so a wall or a shut door keeps the foe out of reach.
    if melee.in_reach(self, foe) then return "strike", "in reach" end
    self:move_to(foe, self.props.chase_speed)
  end,
  on = { hurt = target.note }, -- so it does not give up on someone who is still shooting
}
