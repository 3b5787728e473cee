-- func_train: goes through its `stops`, each `{ position, wait }`, and after the last to the stop
-- `again`, if it has one. One that starts `held` waits to be sent `use`.
local solid = require "quake.solid"

local train = solid.define("func_train", {
  stops = {},
  speed = 3.125,
  damage = 2,
  start = "waiting",
  data = { stop = 1 },
})

---@param self aggro.Actor
---@return string?
local function leave(self)
  local props, data = self.props, self.data
  local following = props.stops[data.stop + 1] and data.stop + 1 or props.again
  if not following then return nil end
  data.stop = following
  return "moving"
end

train.states.held = { on = { use = leave } }

-- It does not wait at the stop that it is placed at.
train.states.waiting = {
  update = function(self)
    if self:state_time() >= (self.data.wait or 0) then return leave(self) end
  end,
  on = {
    use = function(self)
      if self.data.wait == math.huge then return leave(self) end
    end,
  },
}

train.states.moving = {
  update = function(self)
    local stop = self.props.stops[self.data.stop]
    if stop and not solid.is_at(self, stop.position) then
      if self.state_data.goal ~= stop.position then self:move_to(stop.position) end
      self.state_data.goal = stop.position
      return
    end
    self.data.wait = stop and stop.wait
    return "waiting"
  end,
}

train.on.blocked = solid.crush

return train
