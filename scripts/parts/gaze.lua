-- A head that follows whoever is in sight. The runtime does the following, so nothing here runs on
-- every tick.
local target = require "ai.target"

local gaze = {}

---A handler for both `seen` and `lost`. It looks at its target, or else at anyone that it sees.
---@param self aggro.Actor
function gaze.follow(self)
  local visible, foe = self:visible(), self.data.target
  local watched = visible[1]
  for i = 2, #visible do
    if visible[i] == foe then watched = foe end
  end
  self:look_at(watched)
end

---@param self aggro.Actor
local function follow_target(self)
  local wake, in_sight = target.watch(self)
  self:look_at(in_sight and self.data.target or nil)
  if wake then return self:doze(follow_target, wake) end
end

---A part for a fighting state. Unlike handlers of `seen` and `lost`, it costs nothing in a crowd.
---@type aggro.State
gaze.on_target = {
  update = follow_target,
  exit = function(self)
    self:look_at(nil)
  end,
}

return gaze
