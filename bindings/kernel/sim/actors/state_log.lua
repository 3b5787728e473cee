-- Each actor's last changes of state. A table for each change would be most of an actor's memory,
-- so a machine keeps a string of ticks and numbers, and all who change alike share one description.
local state_log = {}

---@alias kernel.Cause string|kernel.Place the callback that returned the state, or the call of `go`

---@class kernel.Change
---@field from? string
---@field to? string
---@field reason? string
---@field cause? kernel.Cause
---@field key string
---@field uses integer

local LENGTH = 32
local ENTRY = "<i8I3"
local SIZE = ENTRY:packsize()

local changes = {} ---@type table<integer, kernel.Change>
local numbers = {} ---@type table<string, integer> by key
local spare, last = {}, 0

---@param from? string
---@param to? string
---@param reason? string
---@param cause? kernel.Cause
---@return integer
local function share(from, to, reason, cause)
  local origin = type(cause) == "table" and cause.label or cause or ""
  local key = (from or "") .. "\0" .. (to or "") .. "\0" .. origin .. "\0" .. (reason or "")
  local number = numbers[key]
  local known = changes[number]
  if known and known.from == from and known.to == to and known.reason == reason then
    known.uses = known.uses + 1
    return number
  end
  local change = { from = from, to = to, reason = reason, cause = cause, key = key, uses = 1 }
  number = table.remove(spare) or last + 1
  last = math.max(last, number)
  changes[number] = change
  numbers[key] = number
  return number
end

---@param log string
---@param index integer
local function release(log, index)
  local _, number = ENTRY:unpack(log, index * SIZE - SIZE + 1)
  local change = changes[number]
  change.uses = change.uses - 1
  if change.uses > 0 then return end
  if numbers[change.key] == number then numbers[change.key] = nil end
  changes[number] = nil
  spare[#spare + 1] = number
end

---@param machine kernel.StateMachine
---@param tick integer
---@param from? string
---@param to? string
---@param reason? string
---@param cause? kernel.Cause
function state_log.add(machine, tick, from, to, reason, cause)
  local log, entry = machine.log, ENTRY:pack(tick, share(from, to, reason, cause))
  local full = #log == LENGTH * SIZE
  machine.log = (full and log:sub(SIZE + 1) or log) .. entry
  if full then release(log, 1) end
end

---@param machine kernel.StateMachine
function state_log.clear(machine)
  local log = machine.log or ""
  machine.log = ""
  for index = 1, math.floor(#log / SIZE) do
    release(log, index)
  end
end

---@param machine kernel.StateMachine
---@return integer
function state_log.count(machine)
  return math.floor(#machine.log / SIZE)
end

---@param machine kernel.StateMachine
---@param index integer from the oldest
---@return kernel.Change
---@return integer tick
function state_log.at(machine, index)
  local tick, number = ENTRY:unpack(machine.log, index * SIZE - SIZE + 1)
  return changes[number], tick
end

---@param machine kernel.StateMachine
---@param list table[]
---@param entries? table[] to use again
---@return table[] list
local function fill(machine, list, entries)
  for index = 1, state_log.count(machine) do
    local entry = entries and entries[index] or {}
    local change, tick = state_log.at(machine, index)
    entry.tick = tick
    entry.from = change.from
    entry.to = change.to
    entry.reason = change.reason
    list[index] = entry
  end
  return list
end

---As scripts and saves have it.
---@param machine kernel.StateMachine
---@return table[]
function state_log.list(machine)
  return fill(machine, {})
end

local shown, entries = {}, {}
for index = 1, LENGTH do
  entries[index] = {}
end

---The same, but it makes no table, and is good only until the next call.
---@param machine kernel.StateMachine
---@return table[]
function state_log.show(machine)
  for index = #shown, 1, -1 do
    shown[index] = nil
  end
  return fill(machine, shown, entries)
end

return state_log
