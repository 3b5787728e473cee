-- What one callback may do with its actor, by way of whatever libraries. Types share callbacks, so
-- each is followed only once for all the types that agree on the props that it reads.
local Flow = require "analysis.flow"
local equivalence = require "analysis.equivalence"
local native = require "kernel.native"
local places = require "kernel.base.places"
local value_set = require "analysis.value_set"

---@class kernel.CallbackUsage
---@field uses table<string, table<kernel.Value, kernel.Place>> by kind of name, the place of the call
---@field asks table<string, true> the clips and sockets that it asks whether it has
---@field handled table<kernel.Value, true> words that some code looks for, as a tree does "success"
---@field words table<string, true> every string in its code
---@field props table<string, true> that it reads
---@field reads table<kernel.Value, string> their values, and their names
---@field methods table<string, kernel.Place> those that an actor lacks, and where
---@field dotted table<kernel.Place, string> the methods that it calls without a colon, by place
---@field gave_up? boolean
---@field callback? function
---@field could_prune? boolean it has branches that the values known now rule out
---@field prunes? boolean any such were left out
---@field number? integer tells it from all others

local callback_usage = {}

local USES = {
  go = "go",
  play = "clip",
  socket = "socket",
  socket_ago = "socket",
  socket_axes = "socket",
  socket_scale = "socket",
  reach = "socket",
  show = "socket",
  sound = "sound",
  attach = "attachment",
}
local MOST_KEPT = 64 -- for one function's code, since each type looks through them

---@return kernel.CallbackUsage
function callback_usage.none()
  local uses = { go = {}, clip = {}, socket = {}, sound = {}, attachment = {}, model = {} }
  uses.marker = {}
  return {
    uses = uses,
    asks = {},
    handled = {},
    words = {},
    props = {},
    reads = {},
    methods = {},
    dotted = {},
  }
end

local prop_values = {} ---@type table<string, table<kernel.Value, kernel.Value>>

---Each prop has values of its own, so that it can be seen what has depended on one.
---@param raw any
---@param name string
---@return kernel.Value
local function prop_value(raw, name)
  local value = next(value_set.exactly(raw, nil, name)) --[[@as kernel.Value]]
  if type(raw) == "string" or not value.known then return value end
  local own = prop_values[name] or {}
  prop_values[name] = own
  own[value] = own[value] or select(2, value_set.new({ known = true, raw = raw }))
  return own[value]
end

---@param found kernel.CallbackUsage
---@param values table
---@return kernel.ValueSet
---@return kernel.Value
local function actor_for(found, values)
  local taken = {}
  local props = value_set.new({
    get = function(key)
      local name = key.raw
      if type(name) ~= "string" then return value_set.ANYTHING end
      local value = prop_value(values[name], name)
      found.props[name] = true
      found.reads[value] = name
      return { [value] = true }
    end,
  })
  return value_set.new({
    kind = "userdata",
    get = function(key, place)
      local name = key.raw
      if type(name) == "string" and not native.actor_methods[name] then
        found.methods[name] = place
      end
      if type(native.actor_methods[name]) ~= "function" then
        return name == "props" and props or value_set.ANYTHING
      end
      taken[name] = taken[name] or select(2, value_set.new({ kind = "function", dotted = name }))
      return { [taken[name]] = true, [value_set.UNKNOWN] = true }
    end,
  })
end

---@param found kernel.CallbackUsage
---@param kind string
---@param set? kernel.ValueSet
---@param place kernel.Place
local function use(found, kind, set, place)
  for value in next, set or value_set.NOTHING do
    found.uses[kind][value] = place
  end
end

---@param found kernel.CallbackUsage
---@param method string
---@param arguments kernel.ValueSet[] after `self`
---@param place kernel.Place
local function note_method(found, method, arguments, place)
  local first, second = arguments[2], arguments[3]
  if USES[method] then use(found, USES[method], first, place) end
  if method == "attach" then use(found, "socket", second, place) end
  if method == "play" and second then
    use(found, "socket", value_set.index(second, value_set.exactly("layer"), place), place)
    local warp = value_set.index(second, value_set.exactly("warp"), place)
    use(found, "marker", warp and value_set.index(warp, value_set.exactly("by"), place), place)
  end
  for _, word in ipairs(value_set.words(first)) do
    if method == "set" and word.raw == "model" then use(found, "model", second, place) end
    if method == "set" and word.raw == "animations" then
      use(found, "model", value_set.ANYTHING, place)
    end
    if method == "clip_info" or method == "clip_stride" then found.asks[word.raw] = true end
    if method == "has_clip" or method == "has_socket" then found.asks[word.raw] = true end
  end
end

---@param found kernel.CallbackUsage
---@param actor kernel.Value
---@return kernel.Watcher
local function watcher_for(found, actor)
  return {
    constant = function(value)
      if type(value.raw) == "string" then found.words[value.raw] = true end
    end,
    matched = function(a, b)
      found.handled[a] = true
      found.handled[b] = true
    end,
    called = function(callee, arguments, place)
      if callee.method and arguments[1][actor] then
        note_method(found, callee.method, arguments, place)
      elseif callee.dotted and not (arguments[1] and arguments[1][actor]) then
        found.dotted[place] = callee.dotted
      end
    end,
  }
end

---@param found kernel.CallbackUsage
---@param values table
---@return boolean # whether it would be the same with these props
function callback_usage.agree(found, values)
  for read, name in next, found.reads do
    local value = values[name]
    if type(value) == "number" and type(read.raw) == "number" then
      if not equivalence.of_numbers(read, value) then return false end
    elseif not equivalence.holds(read.raw, value) then
      return false
    end
  end
  return true
end

local kept = {} ---@type table<kernel.Prototype, kernel.CallbackUsage[]> the latest first

---@param callback function
---@param values table a type's props
---@param prunes boolean leave out what the props rule out
---@return kernel.CallbackUsage # with the states that it may go to as `uses.go`; never to be changed
function callback_usage.of(callback, values, prunes)
  local prototype = equivalence.prototype(callback) or callback
  local earlier = kept[prototype] or {}
  for _, found in ipairs(earlier) do
    local fits = (found.prunes == prunes or not found.could_prune)
      and callback_usage.agree(found, values)
    if fits and equivalence.holds(found.callback, callback) then return found end
  end
  local found = callback_usage.none()
  local self, actor = actor_for(found, values)
  local flow = Flow.create(watcher_for(found, actor), prunes)
  local place = places.of_function(callback)
  use(found, "go", flow:call(value_set.exactly(callback), { self, open = true }, place)[1], place)
  found.gave_up = flow.gave_up
  found.number = actor.id
  found.callback = callback
  found.could_prune = flow.could_prune
  found.prunes = prunes
  table.insert(earlier, 1, found)
  kept[prototype] = earlier
  earlier[MOST_KEPT + 1] = nil
  return found
end

return callback_usage
