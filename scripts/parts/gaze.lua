-- A head that follows whoever is in sight. The runtime does the following, so nothing here runs on
-- every tick.
local gaze = {}

---A handler for both `seen` and `lost`. It looks at its target, or else at anyone that it sees.
---@param self aggro.Actor
function gaze.follow(self)
  local visible, target = self:visible(), self.data.target
  local watched = visible[1]
  for i = 2, #visible do
    if visible[i] == target then watched = target end
  end
  self:look_at(watched)
end

return gaze
