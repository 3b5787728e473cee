-- func_plat: a lift that rises when the player steps into its `field`, and sinks once it is left. One
-- that starts `locked` stays at the top until it is sent `use`.
local lift = require "pieces.lift"
local solid = require "quake.solid"

local plat = aggro.actor("func_plat", {
  extends = "lift",
  speed = 4.6875,
  wait = 0,
  returns_after = 3,
  auto = false,
  damage = 1,
})

local BOTTOM, TOP = 1, 2

for _, name in ipairs({ "spawned", "reloaded" }) do
  plat.on[name] = function(self, event)
    solid.build_hull(self)
    return lift.on[name](self, event)
  end
end

---@param self aggro.Actor
function plat.on.use(self)
  if not self.props.locked then return end
  self:set("locked", false)
  lift.on.go(self, { name = "go", stop = BOTTOM })
end

-- Others may share its name, and so hear from its field.
---@param self aggro.Actor
---@param event aggro.Event
function plat.on.boarded(self, event)
  local is_own = event.sender:exists() and event.sender.props.name == self.props.field
  if is_own and self:state() == "resting" then lift.on.go(self, { name = "go", stop = TOP }) end
end

plat.on.blocked = solid.crush

return plat
