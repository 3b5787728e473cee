-- What a save must hold before any of it is believed. C reads its own fields with the same care.
local native = require "kernel.native"

-- A string is a kind; a table is a record, or with `each` a list. "?" ends the name of a field that
-- may be missing. Other fields are ignored. "own" is a table that is nowhere else in the save.
local EVENT = { name = "string", shared = true }
local REQUEST = {
  mod = "string",
  ["driver?"] = "boolean",
  ["name?"] = "string",
  ["path?"] = "string",
  ["table?"] = "table",
  ["for_play?"] = "boolean",
  ["data?"] = "string",
  streams = "table",
}
local SPAWN = { type = "string", position = "vec3", ["props?"] = "table", ["actor?"] = "actor" }
local CHANGE =
  { tick = "integer", ["from?"] = "string", ["to?"] = "string", ["reason?"] = "string" }

local ACTOR = {
  actor = "actor",
  type = "string",
  props = "own",
  ["model_author?"] = "string",
  ["file_authors?"] = "table",
  ["data?"] = "table",
  ["defaults?"] = "table",
  ["state?"] = "string",
  ["state_data?"] = "table",
  since = "integer",
  history = { each = CHANGE },
  body = { ["sightings?"] = "own", ["touching?"] = "own" },
}

local SAVE = {
  seed = "integer",
  mods = {
    each = {
      name = "string",
      ["version?"] = "string",
      random = "integer",
      ["storage?"] = "table",
      ["world_data?"] = "table",
    },
  },
  ["level?"] = REQUEST,
  spawns = { each = SPAWN },
  world = { ["tick?"] = "integer", ["last_id?"] = "integer" },
  actors = { each = ACTOR },
  ["runs?"] = { each = { actor = "actor", wake = "number", ["mover?"] = "actor" } },
  events = {
    queue = { each = { event = EVENT, to = { each = "actor" } } },
    timers = { each = { id = "integer", tick = "number", actor = "actor", event = EVENT } },
    last_timer = "integer",
    ["projectiles?"] = { each = "table" },
  },
  ["music?"] = { mod = "string", name = "string", ["volume?"] = "number", ["loop?"] = "boolean" },
}

local SIMPLE = { boolean = true, string = true, table = true } -- `type` alone tells these

---@type table<table, { name: string, shape: any, optional: boolean, simple?: string }[]>
local fields_of = {}

---@param record table
local function list_fields(record)
  local fields = {}
  for key, shape in native.pairs(record) do
    if key ~= "shared" and key ~= "each" then
      local name, mark = key:match("^([%w_]*)(%??)$")
      local simple = SIMPLE[shape] and shape
      table.insert(fields, { name = name, shape = shape, optional = mark == "?", simple = simple })
    end
    if type(shape) == "table" then list_fields(shape) end
  end
  fields_of[record] = fields
end
list_fields(SAVE)

---Sharing is refused where the runtime would copy, since a small file could then ask for any amount.
---@param value any
---@param shape string|table
---@param seen table<table, true>
---@return string? # the way to what is wrong
local function find_fault(value, shape, seen)
  if shape == "integer" then return math.type(value) ~= "integer" and "" or nil end
  if shape == "number" and value ~= value then return "" end
  if shape ~= "own" and type(shape) == "string" then
    return native.kind(value) ~= shape and "" or nil
  end
  if type(value) ~= "table" or seen[value] or debug.getmetatable(value) then return "" end
  if type(shape) == "string" or not shape.shared then seen[value] = true end
  if type(shape) == "string" then return nil end
  for i = 1, shape.each and #value or 0 do
    local way = find_fault(value[i], shape.each, seen)
    if way then return ("[%d]%s"):format(i, way) end
  end
  local fields = fields_of[shape]
  for i = 1, #fields do
    local field = fields[i]
    local item = value[field.name]
    local is_fine = item == nil and field.optional or field.simple == type(item)
    local way = not is_fine and find_fault(item, field.shape, seen)
    if way then return "." .. field.name .. way end
  end
end

---@param save table
---@param ids table<aggro.Actor, integer>
---@return string? problem
return function(save, ids)
  local way = find_fault(save, SAVE, {})
  if way then return way:sub(2) .. " is missing, or is not what it should be" end
  local last = 0
  for _, record in ipairs(save.actors) do
    if ids[record.actor] <= last then return "its actors are out of order" end
    last = ids[record.actor]
  end
end
