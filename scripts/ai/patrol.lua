-- Walking the `waypoints` prop in a loop.
local patrol = {}

---The next waypoint is kept in `self.data`, so the round goes on after a fight or a reload.
---@param options? { within?: number }
---@return aggro.State
function patrol.state(options)
  return {
    run = function(self)
      while true do
        local waypoints = self.props.waypoints
        local index = ((self.data.waypoint or 1) - 1) % #waypoints + 1
        self:move_to(waypoints[index], { within = options and options.within })
        self:wait_move()
        self.data.waypoint = index + 1
      end
    end,
    on = {},
  }
end

return patrol
