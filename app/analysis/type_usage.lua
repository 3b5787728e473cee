-- What an actor of a type may do: the states that it goes to, and the clips, sockets and files that
-- it names. It joins the usage of all its callbacks.
local callback_usage = require "analysis.callback_usage"
local native = require "kernel.native"
local plain = require "kernel.base.plain"

---Types that do the same share one, so it is never changed.
---@class kernel.TypeUsage: kernel.CallbackUsage
---@field goes table<any, table<kernel.Value, string>> by state; under true, from any

local type_usage = {}

local SETS = { "asks", "handled", "words", "props", "reads", "methods", "dotted" }

---@param holder any
---@return table
local function table_or_empty(holder)
  return type(holder) == "table" and holder or {}
end

---@param type_info kernel.Type
---@return table<any, table> # by state; under true, the type's own handlers
local function callbacks_of(type_info)
  local found = {}
  local function add(from, callbacks)
    found[from] = found[from] or {}
    for _, callback in native.pairs(plain.shallow(callbacks)) do
      if type(callback) == "function" then table.insert(found[from], callback) end
    end
  end
  add(true, table_or_empty(type_info.type.on))
  for name, state in next, table_or_empty(type_info.type.states) do
    state = table_or_empty(state)
    add(name, { state.enter, state.update, state.run, state.exit })
    add(name, table_or_empty(state.on))
  end
  return found
end

---@param set table
---@param more table
local function add_all(set, more)
  for key, value in next, more do
    set[key] = value
  end
end

---@param by_state table<any, kernel.CallbackUsage[]>
---@return kernel.TypeUsage
local function join(by_state)
  local all = callback_usage.none() --[[@as kernel.TypeUsage]]
  all.goes = {}
  for from, parts in native.pairs(by_state) do
    all.goes[from] = {}
    for _, part in ipairs(parts) do
      add_all(all.goes[from], part.uses.go)
      for _, name in ipairs(SETS) do
        add_all(all[name], part[name])
      end
      for kind, used in next, part.uses do
        add_all(all.uses[kind], used)
      end
      all.gave_up = all.gave_up or part.gave_up
      all.could_prune = all.could_prune or part.could_prune
    end
  end
  return all
end

local joined = {} ---@type table<string, kernel.TypeUsage> by its states and the numbers of their callbacks' usages

---@param callbacks table<any, function[]>
---@param values table
---@param prunes boolean
---@return kernel.TypeUsage
local function follow(callbacks, values, prunes)
  local by_state, words = {}, {}
  for from, list in native.pairs(callbacks) do
    by_state[from] = {}
    words[#words + 1] = type(from) .. native.tostring(from)
    for i, callback in ipairs(list) do
      by_state[from][i] = callback_usage.of(callback, values, prunes)
      words[#words + 1] = by_state[from][i].number
    end
  end
  local key = table.concat(words, "\0")
  joined[key] = joined[key] or join(by_state)
  return joined[key]
end

-- Most types that extend another differ from the last to do so only in amounts.
local last_heirs = {} ---@type table<kernel.Type, { type: table, sure: kernel.TypeUsage, possible: kernel.TypeUsage }>

---@param type_info kernel.Type
---@return kernel.TypeUsage possible whatever its props are
---@return kernel.TypeUsage sure less what they rule out
function type_usage.of(type_info)
  local own, last = type_info.type, last_heirs[type_info.parent]
  if
    last
    and plain.same(last.type.states, own.states)
    and plain.same(last.type.on, own.on)
    and callback_usage.agree(last.possible, own.props)
    and callback_usage.agree(last.sure, own.props)
  then
    return last.possible, last.sure
  end
  local callbacks = callbacks_of(type_info)
  local possible = follow(callbacks, own.props, false)
  local sure = possible.could_prune and follow(callbacks, own.props, true) or possible
  if type_info.parent then
    last_heirs[type_info.parent] = { type = own, sure = sure, possible = possible }
  end
  return possible, sure
end

return type_usage
