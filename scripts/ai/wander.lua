-- Strolling between random points within `patrol_radius` of home.
local wander = {}

---Walks to one point, in a `run`.
---@param self aggro.Actor
---@param within? number how near counts as there
function wander.stroll(self, within)
  local props = self.props
  local size = { radius = props.radius, height = props.height }
  self:move_to(
    aggro.nav.random_point(self:home(), props.patrol_radius, size) or self:home(),
    { within = within }
  )
  self:wait_move()
end

---@param options? { rest?: number[], within?: number } `rest` is the least and most seconds at each point
---@return aggro.State
function wander.state(options)
  local rest, within = options and options.rest, options and options.within
  return {
    run = function(self)
      wander.stroll(self, within)
      if not rest then return end
      self:stop()
      self:wait(rest[1] + (rest[2] - rest[1]) * math.random())
    end,
    on = {},
  }
end

return wander
