-- Draws up soldiers in ranks behind it, facing its way, and counts those that are left.
local army = aggro.actor("army", {
  movement = "none",
  solid = false,
  tint = "#00000000",
  ranks = 25,
  files = 80, -- soldiers in each rank
  spacing = 1.3,
  archer_ranks = 5, -- at the back
  soldiers = { team = "enemy" }, -- props for each
  color = "#f0483c", -- on the HUD
  start = "muster",
})

---@param self aggro.Actor
---@param rank integer from 1, at the front
local function draw_up(self, rank)
  local props, own = self.props, { yaw = self.props.yaw }
  for key, value in pairs(props.soldiers) do
    own[key] = value
  end
  local kind = rank > props.ranks - props.archer_ranks and "archer" or "soldier"
  for file = 1, props.files do
    local across = file - (props.files + 1) / 2 + 0.4 * math.random()
    local offset = vec3(across, 0, 1 - rank - 0.4 * math.random()):rotated(props.yaw)
    local place = aggro.nav.nearest(self:position() + offset * props.spacing)
    if place then aggro.world.spawn(kind, place, own) end
  end
end

army.states.muster = {
  update = function(self) -- a rank on each tick, so that no tick is long
    self.data.ranks = (self.data.ranks or 0) + 1
    if self.data.ranks > self.props.ranks then return "count", "all are there" end
    draw_up(self, self.data.ranks)
  end,
}

army.states.count = {
  run = function(self) -- counting thousands is too slow for every tick
    self.data.left = #aggro.world.actors({ team = self.props.soldiers.team, alive = true })
    self:wait(0.5)
  end,
}
