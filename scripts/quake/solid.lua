-- What the brush entities share. Each is drawn with its brushes, and collides as its `box` or, if it
-- has one, as its `hull`: a list of `{ offset, box, yaw }`.
local solid = {}

local part = aggro.actor("hull_part", { movement = "none", tint = "#00000000", start = "held" })

part.states.held = {
  update = function(self)
    if not self:parent() then self:remove() end
  end,
}

---It does nothing if its brushes are as they were.
---@param self aggro.Actor
function solid.build_hull(self)
  local data = self.data
  if data.parts and data.built_for == self.props.brushes then return end
  for _, old in ipairs(data.parts or {}) do
    if old:exists() then old:remove() end
  end
  data.parts = {}
  data.built_for = self.props.brushes
  for i, block in ipairs(self.props.hull or {}) do
    local props = { box = block.box, yaw = block.yaw }
    data.parts[i] = aggro.world.spawn("hull_part", self:position() + block.offset, props)
    data.parts[i]:set_parent(self)
  end
end

---@param name string
---@param props aggro.Props
---@return aggro.Type
function solid.define(name, props)
  props.movement = props.movement or "platform"
  props.box = vec3(1, 1, 1)
  props.brushes = true
  props.blocks_sight = true
  local solid_type = aggro.actor(name, props)
  solid_type.on.spawned = solid.build_hull
  solid_type.on.reloaded = solid.build_hull
  return solid_type
end

---Hurts whoever is in its way by its `damage`.
---@param self aggro.Actor
---@param event aggro.Event a `blocked`
---@param times? number
function solid.crush(self, event, times)
  if event.actor:alive() then
    event.actor:hurt(self.props.damage * (times or 1), nil, { kind = "crush" })
  end
end

---Counts a blow against its `health`, and keeps it from harm.
---@param self aggro.Actor
---@param event aggro.Event a `hurting`
---@return boolean # whether that was enough
function solid.absorb(self, event)
  local data = self.data
  data.damage = (data.damage or 0) + event.amount
  event.amount = 0
  if data.damage < self.props.health then return false end
  data.damage = nil
  return true
end

---@param self aggro.Actor
---@param place vec3
---@return boolean
function solid.is_at(self, place)
  return self:distance_to(place) < 1e-3
end

solid.define("func_wall", { movement = "none", blocks_nav = true })

return solid
