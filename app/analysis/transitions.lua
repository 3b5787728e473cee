-- Where a callback may send its actor, and with what reasons, found without running it.
local Flow = require "analysis.flow"
local places = require "kernel.base.places"
local value_set = require "analysis.value_set"

local transitions = {}

-- A flow keeps a function's first results apart from its second. To tell which reason goes with
-- which state, this one ties the two at the `return` where they first meet.
local Pairing = setmetatable({}, Flow)
Pairing.__index = Pairing

local NOWHERE = "\0" -- the reason came with no state, or none that can be known

local ties = {} ---@type table<string, kernel.Value>
local tied_to = {} ---@type table<kernel.Value, string>

---@param reason string
---@param state string
---@return kernel.Value
local function tied(reason, state)
  local key = state .. "\0" .. reason
  ties[key] = ties[key] or select(2, value_set.new({ known = true, raw = reason }))
  tied_to[ties[key]] = state
  return ties[key]
end

---@param names kernel.ValueSet
---@param reasons kernel.ValueSet
---@param place? kernel.Place of the `return` or the call
---@return kernel.ValueSet
local function tie(names, reasons, place)
  local all = {}
  for reason in next, reasons do
    local is_text = type(reason.raw) == "string"
    all[is_text and not tied_to[reason] and tied(reason.raw, NOWHERE) or reason] = true
    for _, state in ipairs(is_text and value_set.words(names) or {}) do
      -- A state that is written on the spot may borrow a reason, as from `can_see`.
      if not tied_to[reason] or state.place and state.place == place then
        all[tied(reason.raw, state.raw)] = true
      end
    end
  end
  return all
end

---@param f kernel.Frame
---@param first integer
---@param count integer
---@return kernel.ValueSets
function Pairing.gather(f, first, count)
  local values = Flow.gather(f, first, count)
  if f.code[f.pc].op == "RETURN" and values[2] then
    values[2] = tie(values[1], values[2], f.place)
  end
  return values
end

---@param type_info kernel.Type
---@return kernel.ValueSet # an actor of that type
local function actor_of(type_info)
  local props = value_set.new({
    get = function(key)
      return key.known and key.raw and value_set.exactly(type_info.type.props[key.raw])
        or value_set.ANYTHING
    end,
  })
  return (
    value_set.new({
      kind = "userdata",
      get = function(key)
        return key.raw == "props" and props or value_set.ANYTHING
      end,
    })
  )
end

---@param type_info kernel.Type
---@param callback function
---@return table<string, table<string, true>> # the reasons, by the word that it may give
---@return boolean # whether it may also give a name that it builds as it runs
function transitions.of(type_info, callback)
  local found = {}
  local built = false
  local self = actor_of(type_info)
  local function add(names, reasons, place)
    built = built or names[value_set.BUILT] or false
    for _, word in ipairs(value_set.words(names)) do
      found[word.raw] = found[word.raw] or {}
    end
    for reason in next, tie(names, reasons or value_set.NOTHING, place) do
      if found[tied_to[reason]] then found[tied_to[reason]][reason.raw] = true end
    end
  end
  local function called(callee, arguments, place)
    if callee.method == "go" and arguments[2] and arguments[1][next(self)] then
      add(arguments[2], arguments[3], place)
    end
  end
  -- Whatever its props are now, a spawn may have others.
  local flow = setmetatable(Flow.create({ called = called }, false), Pairing)
  local results =
    flow:call(value_set.exactly(callback), { self, open = true }, places.of_function(callback))
  add(results[1], results[2])
  return found, built or flow.gave_up or false
end

return transitions
