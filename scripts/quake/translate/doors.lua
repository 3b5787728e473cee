-- Doors that touch work as one. Those that wait for nothing else open when somebody comes near.
local keys = require "quake.translate.keys"

local doors = {}

local DONT_LINK = 4
local FIELD_SIDE, FIELD_TOP = 60, 8
local TOUCHING = 1e-3

---@class quake.Door
---@field entity kernel.Entity
---@field props table
---@field min vec3 in the map's own directions
---@field max vec3
---@field leader? quake.Door

---@param door quake.Door
---@return quake.Door
local function leader_of(door)
  local leader = door.leader and leader_of(door.leader) or door
  if leader ~= door then door.leader = leader end
  return leader
end

---@param a quake.Door
---@param b quake.Door
---@return boolean
local function are_linked(a, b)
  if keys.flag(a.entity, DONT_LINK) or keys.flag(b.entity, DONT_LINK) then return false end
  local past, before = a.min - b.max, b.min - a.max
  return math.max(past.y, past.z, before.y, before.z) < TOUCHING
end

---@param all quake.Door[] in order of `min.x`
---@return quake.Door[][]
local function groups_of(all)
  for i, door in ipairs(all) do
    for k = i + 1, #all do
      if all[k].min.x > door.max.x + TOUCHING then break end
      local own, other = leader_of(door), leader_of(all[k])
      if own ~= other and are_linked(door, all[k]) then other.leader = own end
    end
  end
  local groups, by_leader = {}, {}
  for _, door in ipairs(all) do
    local leader = leader_of(door)
    if not by_leader[leader] then
      by_leader[leader] = {}
      table.insert(groups, by_leader[leader])
    end
    table.insert(by_leader[leader], door)
  end
  return groups
end

---@param plan quake.Plan
---@param group quake.Door[]
---@param name string
local function add_field(plan, group, name)
  local min, max = group[1].min, group[1].max
  for _, door in ipairs(group) do
    min =
      vec3(math.min(min.x, door.min.x), math.min(min.y, door.min.y), math.min(min.z, door.min.z))
    max =
      vec3(math.max(max.x, door.max.x), math.max(max.y, door.max.y), math.max(max.z, door.max.z))
  end
  local margin = vec3(FIELD_SIDE, FIELD_TOP, FIELD_SIDE) * plan:metres(1)
  local size, yaw = max - min + margin * 2, plan.map.yaw
  local position = (min - margin + size:flat() / 2):rotated(yaw)
  local field = { class = "func_door", line = group[1].entity.line, keys = {}, position = position }
  field.bounds = { position = position, size = size, yaw = yaw }
  plan:add_volume(field, "base:trigger", { target = name, by = "any", repeats = 1, wait = 0.9 })
end

---@param plan quake.Plan
---@param group quake.Door[]
local function join(plan, group)
  local name, waits, message = plan:label(group[1].entity), false, nil
  for _, door in ipairs(group) do
    local props = door.props
    waits = waits or props.name or props.health or props.key or keys.flag(door.entity, DONT_LINK)
    message = message or props.message
  end
  for _, door in ipairs(group) do
    door.props.group = name
    door.props.message = message
    door.props.passage = not waits and "door" or nil
  end
  if waits then return end
  group[1].props.name = name
  add_field(plan, group, name)
end

---@param plan quake.Plan
function doors.link(plan)
  for _, door in ipairs(plan.doors) do
    local bounds = assert(door.entity.bounds)
    door.min = bounds.position:rotated(-bounds.yaw) - bounds.size:flat() / 2
    door.max = door.min + bounds.size
  end
  table.sort(plan.doors, function(a, b)
    return a.min.x < b.min.x
  end)
  for _, group in ipairs(groups_of(plan.doors)) do
    join(plan, group)
  end
end

return doors
