-- What a model's nodes and a map's entities add to a level: spawns, points and settings.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

---@class kernel.Node
---@field name string
---@field position vec3
---@field yaw number
---@field empty boolean
---@field extras table
---@field shape? kernel.NodeShape
---@field line? integer in a map

---@class kernel.Point
---@field name string
---@field position vec3
---@field alias? string its `targetname`
---@field order string
---@field yaw? number
---@field file? string the model or map that it came from
---@field line? integer in a map

local entities = {}

local SWITCHES =
  { "solid", "blocks_nav", "blocks_sight", "sight_through_walls", "hearing_through_walls" }
local LISTS = { "tags", "senses" }
local STARTS = { "info_player_start", "info_player_deathmatch", "info_player_coop" }
local MOST_STARTS = 16
-- Quake's player has its origin this far above its feet.
local START_HEIGHT = 24 / 32

---@param draft kernel.Draft
---@param point table a kernel.Point, but for its order
function entities.add_point(draft, point)
  -- So that post_2 comes before post_10.
  local order = point.name:gsub("%d+", function(digits)
    return ("0"):rep(12 - #digits) .. digits
  end)
  point.order = ("%s\0%09d"):format(order, #draft.points)
  table.insert(draft.points, point)
end

---An editor may have no way to write a boolean or a list.
---@param node kernel.Node
---@return table
local function props_of(node)
  local props = node.extras
  props.spawn = nil
  props.name = props.name or node.name
  props.yaw = props.yaw or node.yaw
  for _, key in ipairs(SWITCHES) do
    if props[key] == 0 or props[key] == 1 then props[key] = props[key] == 1 end
  end
  for _, key in ipairs(LISTS) do
    if type(props[key]) == "string" then
      local words = {}
      for word in props[key]:gmatch("[^,%s]+") do
        table.insert(words, word)
      end
      props[key] = words
    end
  end
  return props
end

---@param draft kernel.Draft
---@param nodes kernel.Node[]
---@param file string
function entities.add(draft, nodes, file)
  for _, node in ipairs(nodes) do
    local type_name, placed = node.extras.spawn, {}
    placed.position = node.position
    placed.file = file
    placed.line = node.line
    if type_name then
      if type(type_name) ~= "string" then
        local problem = '%s: the "spawn" of %s must be the name of a type, not %s'
        validate.fail(problem, file, validate.show(node.name), validate.show(type_name))
      end
      placed.type = type_name
      placed.props = props_of(node)
      table.insert(draft.spawns, placed)
    elseif node.empty then
      placed.name = node.name
      placed.alias = node.extras.targetname
      placed.yaw = node.yaw
      entities.add_point(draft, placed)
    end
  end
end

---@param low number
---@param high number
---@return fun(value: any): boolean
local function between(low, high)
  return function(value)
    return type(value) == "number" and value >= low and value <= high
  end
end

---@param value any
---@return boolean
local function is_color(value)
  if native.kind(value) == "vec3" then return math.max(value.x, value.y, value.z) <= 1 end
  local digits = type(value) == "string" and #(value:match("^#(%x+)$") or "")
  return digits == 3 or digits == 4 or digits == 6 or digits == 8
end

local SETTINGS = {
  climb = between(0.05, 3),
  slope = between(0, 80),
  fog = between(1, math.huge),
  sun = function(value)
    return native.kind(value) == "vec3" and value:length() > 1e-6 and value:length() < 1e4
  end,
  sunlight = is_color,
  ambient = is_color,
  sky = is_color,
  horizon = is_color,
}

-- Other games give the other names meanings of their own, so there any value may be meant.
local EXPECTED = {
  climb = "a number from 0.05 to 3",
  slope = "a number from 0 to 80",
  sun = "a direction",
  horizon = "a colour",
}

---@param properties table those of a map's worldspawn, or of a glTF scene
---@param file string
---@return table
function entities.settings(properties, file)
  local settings = {}
  for key, fits in native.pairs(SETTINGS) do
    local value = properties[key]
    if fits(value) then
      settings[key] = value
    elseif value ~= nil and EXPECTED[key] then
      local warning = 'warning: %s: "%s" is ignored: it must be %s, not %s'
      native.log(warning:format(file, key, EXPECTED[key], validate.show(value)))
    end
  end
  return settings
end

---@param points kernel.Point[]
---@return { position: vec3, yaw?: number }[]
local function starts_among(points)
  local starts = {}
  for _, name in ipairs(STARTS) do
    for _, point in ipairs(points) do
      if point.name == name and #starts < MOST_STARTS then
        local position = native.level.lowered(point.position, point.line and START_HEIGHT or 0)
        table.insert(starts, { position = position, yaw = point.yaw })
      end
    end
  end
  return starts
end

---Where to put a player that the level being played does not place. A map with a way out is played
---from its first start. In any other, that is often sealed off, so it is the one with a way to the
---most others.
---@param level kernel.Draft
---@return { position: vec3, yaw?: number }?
function entities.start(level)
  local starts = starts_among(level.points)
  if level.has_exit then return starts[1] end
  local best
  local most = -1
  for _, start in ipairs(starts) do
    local ways = 0
    for _, other in ipairs(starts) do
      if other ~= start and native.nav.distance(start.position, other.position) then
        ways = ways + 1
      end
    end
    if ways > most then
      best, most = start, ways
    end
  end
  return best
end

return entities
