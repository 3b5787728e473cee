-- In Quake a monster's death may open a door. These do that for a type that knows nothing of it, and
-- for a monster that has no type.
local floor = require "quake.floor"
local piece = require "pieces.piece"
require "pieces.trigger"

local LOOK_SECONDS = 0.25

-- It fires when the actor whose `watcher` prop is this one's name dies, or is removed.
local watcher = aggro.actor("watcher", { extends = "trigger", start = "watching" })

watcher.states.watching = {
  enter = function(self)
    for _, other in ipairs(aggro.world.near(self, 16)) do
      if other.props.watcher == self.props.name then self.data.actor = other end
    end
  end,
  update = function(self)
    if self.data.actor and self.data.actor:alive() then return end
    piece.set_off(self, aggro.world.player())
    if self:exists() then self:remove() end
  end,
}

-- It goes where the monster would, through teleporters too, and counts as killed once it is found.
local absent = aggro.actor("absent_monster", {
  extends = "trigger",
  tags = { "absent" },
  sight_range = 30,
})

---@param self aggro.Actor
function absent.on.spawned(self)
  floor.settle(self)
  self:after(LOOK_SECONDS, "look")
end

---@param self aggro.Actor
local function fall(self)
  piece.set_off(self, aggro.world.player())
  if self:exists() then self:remove() end
end

absent.on.use = fall

---@param self aggro.Actor
function absent.on.look(self)
  local player = aggro.world.player()
  if player and self:can_see(player) then return fall(self) end
  self:after(LOOK_SECONDS, "look")
end
