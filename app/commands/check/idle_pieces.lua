-- Finds placed pieces that would not do what was meant: one that lacks its main prop, has a prop that
-- no piece reads, or sends an event that its target ignores. A mod's own types are not judged.
local defaults = require "kernel.base.defaults"
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
local native = require "kernel.native"
local piece_fields = require "analysis.piece_fields"
local sources = require "commands.check.sources"
local type_usage = require "analysis.type_usage"
local validate = require "kernel.base.validate"

local idle_pieces = {}

-- Each needs one of these props.
local NEEDS = {
  ["base:lift"] = { "rise", "stops", otherwise = "it goes nowhere" },
  ["base:platform"] = { "stops", otherwise = "it goes nowhere" },
  ["base:teleporter"] = {
    "to",
    "target",
    otherwise = "it leads nowhere",
    may_be_destination = true,
  },
}
local READ_BY_OTHERS = { usable = true, prompt = true, title = true, entity = true }
local WIRED_EVENTS = {
  "use",
  "open",
  "close",
  "lock",
  "unlock",
  "on",
  "off",
  "go",
  "start",
  "stop",
  "enable",
  "disable",
  "reset",
}
local HINGES = { left = true, right = true }

---@param placed kernel.Placed
---@return boolean # whether its type is one of the library's, and unpatched
local function is_plain_piece(placed)
  local type_info = placed.prop_set.type_info
  return select(2, piece_fields.of(type_info)) == type_info and not type_info.authors[2]
end

---@param placed kernel.Placed
---@param key? string
---@param problem string
---@param warning? boolean
local function report(placed, key, problem, warning)
  local place = key and locations.find(placed.place, key) or placed.place
  findings.add(place, placed.prop_set.type_info.name .. ": " .. problem, warning)
end

---A script that knows the piece's name may give it the prop later.
---@param placed kernel.Placed
local function check_needs(placed)
  local props, needs = placed.prop_set.props, NEEDS[placed.prop_set.type_info.name]
  if not needs or needs.may_be_destination and props.name then return end
  for _, key in ipairs(needs) do
    if props[key] or props.name and sources.words[key] then return end
  end
  local problem = 'it has no "%s", so %s'
  report(placed, nil, problem:format(table.concat(needs, '" or "'), needs.otherwise), true)
end

---@param placed kernel.Placed
local function check_hinge(placed)
  local hinge = placed.prop_set.type_info.name == "base:door" and placed.prop_set.props.hinge
  if not hinge or HINGES[hinge] then return end
  report(placed, "hinge", '"hinge" must be "left" or "right", not ' .. validate.show(hinge))
end

---@param type_info kernel.Type
---@return table<string, any> # every prop that means something to it
local function props_of(type_info)
  local known = {}
  for _, field in ipairs(piece_fields.of(type_info) or {}) do
    known[field[1]] = true
  end
  local read = type_usage.of(type_info).props
  for _, keys in ipairs({ defaults.BUILTIN, READ_BY_OTHERS, type_info.type.props, read }) do
    for key in next, keys do
      known[key] = type(key) == "string" or nil
    end
  end
  return known
end

---A key that is one letter from a real one is the business of the check of props.
---@param placed kernel.Placed
---@param known table<string, any>
local function check_keys(placed, known)
  for key in native.pairs(placed.prop_set.own) do
    local is_stray = type(key) == "string" and not known[key] and not sources.words[key]
    local meant = is_stray and native.suggest(key, known)
    if is_stray and not (meant and findings.one_apart(key, meant)) then
      report(placed, key, "nothing reads the prop " .. validate.unknown(key, known), true)
    end
  end
end

---@param type_info kernel.Type
---@return string # the events that a wire might send it
local function events_of(type_info)
  local names = {}
  for _, name in ipairs(WIRED_EVENTS) do
    if type_info.handles[name] then table.insert(names, name) end
  end
  return table.concat(names, ", ")
end

---@param placed kernel.Placed
---@param named table<any, kernel.Placed[]> the level's spawns
local function check_event(placed, named)
  local event = rawget(placed.prop_set.own, "event")
  for _, name in ipairs(event and piece_fields.names(placed.prop_set.props.target) or {}) do
    local deaf, is_heard = nil, false
    for _, other in ipairs(named[name] or {}) do
      deaf = other.prop_set.type_info
      is_heard = is_heard or not is_plain_piece(other) or deaf.handles[event]
    end
    if deaf and not is_heard and not native.suggest(tostring(event), deaf.handles) then
      local problem = '"%s" ignores the event %s; it answers to %s'
      report(placed, "event", problem:format(name, validate.show(event), events_of(deaf)), true)
    end
  end
end

---@param level kernel.Placed[] one level's spawns
function idle_pieces.check(level)
  local known, named = {}, {}
  for _, placed in ipairs(level) do
    local name = placed.prop_set.props.name or ""
    named[name] = named[name] or {}
    table.insert(named[name], placed)
  end
  for _, placed in ipairs(level) do
    local type_info = placed.prop_set.type_info
    if is_plain_piece(placed) then
      check_needs(placed)
      check_hinge(placed)
      check_event(placed, named)
      -- Editors and their add-ons write keys of their own.
      if placed.place.file:find("%.lua$") and next(placed.prop_set.own) then
        known[type_info] = known[type_info] or props_of(type_info)
        check_keys(placed, known[type_info])
      end
    end
  end
end

return idle_pieces
