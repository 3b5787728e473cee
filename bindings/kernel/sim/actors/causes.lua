-- Finds the line that made a change of state. `go` knows its caller. A callback has returned by the
-- time that its answer is known, so its line is worked out afterwards, when somebody asks, from the
-- code as it now is. Where that leaves a doubt, the answer is the callback's first line.
local native = require "kernel.native"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local script_files = require "kernel.base.script_files"
local state_log = require "kernel.sim.actors.state_log"

local causes = {}

local CALLBACKS = { enter = true, update = true, run = true }
local MOST_VISITS = 4000
local MOST_KEPT = 1000

---@type table<kernel.Type, table<string|integer, any>> by the change's key; [1] counts them
local kept = native.weak("k")

---@param f function
---@return kernel.Outcomes? # nil unless it is in one of the mods' files
local function outcomes_of(f)
  if not script_files.by_path[places.of_function(f).file] then return nil end
  return require("kernel.sim.actors.returns").of(f) -- which few games ever need
end

---@param handlers function[]
---@return kernel.Outcomes[] # theirs, and those of all that they may call
local function reachable(handlers)
  local found, queue, done = {}, {}, {}
  local function add(value, words)
    local visit = type(value) == "function" and value or type(value) == "table" and words
    if not visit or done[value] == visit or #queue >= MOST_VISITS then return end
    done[value] = visit
    table.insert(queue, { value = value, words = words })
  end
  for _, handler in ipairs(handlers) do
    add(handler)
  end
  for _, entry in ipairs(queue) do
    local value, words = entry.value, entry.words
    local outcomes = type(value) == "function" and outcomes_of(value)
    if outcomes then
      table.insert(found, outcomes)
      for n = 1, debug.getinfo(value, "u").nups do
        local name, held = debug.getupvalue(value, n)
        if name ~= "_ENV" then add(held, outcomes.words) end
      end
    elseif type(value) == "table" then
      -- Of a module, only what the caller names. An object's methods are in its metatable.
      for key, item in native.pairs(plain.shallow(value)) do
        if words[key] or CALLBACKS[key] or type(key) ~= "string" then add(item, words) end
      end
      local meta = debug.getmetatable(value)
      add(meta and rawget(meta, "__index"), words)
    end
  end
  return found
end

---@param set table
---@return any # its key, if it has just one
local function only(set)
  local first = next(set)
  if first and not next(set, first) then return first end
end

---@param handlers function[]
---@param change kernel.Change
---@return kernel.Place? # the line that has its reason in quotes, if no other could have given that
local function writer_of_reason(handlers, change)
  local writers, suspects = {}, {}
  for _, outcomes in ipairs(reachable(handlers)) do
    for _, it in ipairs(outcomes.strings) do
      if it.text == change.reason and (it.state == nil or it.state == change.to) then
        writers[it.place] = true
        suspects[it.place] = true
      end
    end
    for _, it in ipairs(outcomes.returns) do
      if it.state == change.to and it.reason == nil then suspects[it.place] = true end
    end
  end
  return next(writers) and only(suspects)
end

---@param handlers function[]
---@param change kernel.Change
---@return kernel.Place? # the only `return` of theirs that fits, or else the only one that has any
local function own_line(handlers, change)
  local lines, starts = {}, {}
  for _, handler in ipairs(handlers) do
    local outcomes = outcomes_of(handler)
    if not outcomes then return nil end
    for _, it in ipairs(outcomes.returns) do
      local fits = (it.state == nil or it.state == change.to)
        and (it.reason == nil or it.reason == (change.reason or false))
      if fits then
        lines[it.place] = true
        starts[places.of_function(handler)] = true
      end
    end
  end
  return only(lines) or only(starts)
end

---@param type_info kernel.Type
---@param change kernel.Change
---@param callback string such as "update" or "on.hurt"
---@return kernel.Place?
local function locate(type_info, change, callback)
  local state = type_info.type.states[change.from] or {}
  local event = callback:match("^on%.(.*)")
  local handlers = {}
  if event then
    handlers[1] = state.on and state.on[event]
    handlers[#handlers + 1] = type_info.type.on[event]
  else
    handlers[1] = state[callback]
  end
  for _, handler in ipairs(handlers) do
    if type(handler) ~= "function" then return nil end -- a driver is in the midst of changing it
  end
  return change.reason and writer_of_reason(handlers, change) or own_line(handlers, change)
end

---@param machine kernel.StateMachine
---@param index integer in its state log
---@return string? # "file:line"; nothing for a change that the runtime made, or one from a save
function causes.source(machine, index)
  local change, type_info = state_log.at(machine, index), machine.type_info
  local cause = change.cause
  if type(cause) ~= "string" then return cause and cause.label end
  if not kept[type_info] or kept[type_info][1] == MOST_KEPT then kept[type_info] = { 0 } end
  local known = kept[type_info]
  if known[change.key] == nil then
    known[change.key] = locate(type_info, change, cause) or false
    known[1] = known[1] + 1
  end
  return known[change.key] and known[change.key].label or nil
end

return causes
