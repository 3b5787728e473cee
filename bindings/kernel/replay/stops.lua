-- How far a script gets before it is stopped depends on the machine. So a recording notes how that
-- tick ended, and a replay makes its own world agree. The recorded game is never touched.
local driver = require "kernel.driver.driver"
local error_log = require "kernel.base.error_log"
local levels = require "kernel.sim.levels.levels"
local machines = require "kernel.sim.actors.state_machines"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local replaying = require "kernel.external.replaying"
local actor_handles = require "kernel.save.actor_handles"

local stops = {}

-- The stopped script may have filled the heap, and a game that only keeps a history must not stall.
local LARGEST_HEAP_KB = 64 * 1024

---@return function[] # in an order that each run of the same scripts shares
local function all_handlers()
  local found, seen = {}, {}
  local function visit(value)
    if seen[value] then return end
    if type(value) == "function" then table.insert(found, value) end
    if type(value) ~= "table" then return end
    seen[value] = true
    for _, item in native.pairs(plain.shallow(value)) do
      visit(item)
    end
  end
  for _, record in ipairs(modules.definitions.type_order) do
    visit({ record.type.states, record.type.on })
  end
  for _, listeners in native.pairs(modules.definitions.listeners) do
    for _, listener in ipairs(listeners) do
      visit(listener.handler)
    end
  end
  return found
end

---@return table<aggro.Actor|string, table> # the tables that scripts write to, by actor or mod
local function all_data()
  local data = {}
  for _, machine in ipairs(machines.list) do
    if machine.phase ~= "gone" then
      data[machine.actor] = { machine.actor.data, machine.actor.state_data }
    end
  end
  for _, mod in ipairs(table.move(mods.list, 1, #mods.list, 2, { driver.current or mods.game })) do
    data[mod.name] = { mod.storage, levels.data[mod.name] }
  end
  return data
end

---@param actor aggro.Actor
---@return table # without the lists, which `set_body` would add to
local function body_of(actor)
  local body = native.saves.body(actor)
  body.sightings, body.touching, body.animation = nil, nil, nil
  return body
end

---@param whatever_the_cost boolean
---@return string
function stops.capture(whatever_the_cost)
  local ending = { errors = {}, handlers = {}, streams = {}, data = {}, bodies = {} }
  for i, problem in ipairs(error_log.shown) do
    ending.errors[i] = problems.headline(problem) -- a traceback has paths that are cut short
  end
  for i, handler in ipairs(all_handlers()) do
    ending.handlers[i] = error_log.stopped[handler]
  end
  for _, mod in ipairs(mods.list) do
    ending.streams[mod.name] = native.stream_state(mod.stream)
  end
  if whatever_the_cost or collectgarbage("count") < LARGEST_HEAP_KB then
    ending.data = all_data()
  end
  for owner in next, ending.data do
    ending.bodies[owner] = type(owner) ~= "string" and body_of(owner) or nil
  end
  return native.saves.pack(ending, true, function()
    return {}
  end)
end

---@param value any
---@return boolean
local function is_plain_table(value)
  return type(value) == "table" and not debug.getmetatable(value)
end

local COMPARED = { boolean = true, number = true, string = true, actor = true }

---Changes tables in place, since a waiting `run` may hold them. What was not packed is left alone.
---@param target table
---@param source table
---@param done table<table, true>
local function agree(target, source, done)
  done[target] = true
  for key, value in next, target do
    local packed = COMPARED[native.kind(value)]
      or native.kind(value) == "vec3"
      or is_plain_table(value)
    if packed and COMPARED[native.kind(key)] and source[key] == nil then target[key] = nil end
  end
  for key, value in next, source do
    local own = target[key]
    if is_plain_table(own) and is_plain_table(value) then
      if not done[own] then agree(own, value, done) end
    elseif COMPARED[native.kind(key)] and own ~= value then
      target[key] = value
    end
  end
end

---@param record lightuserdata that holds what `stops.capture` gave
---@param stopped_here boolean if not, an edit may have mended the script
function stops.apply(record, stopped_here)
  if replaying.from_disk and not stopped_here then return end
  local ending = native.saves.unpack(native.tape.body(record), (actor_handles.resolver()))
  for i, handler in ipairs(all_handlers()) do
    if ending.handlers[i] then error_log.stopped[handler] = true end
  end
  for _, mod in ipairs(mods.list) do
    native.stream_state(mod.stream, ending.streams[mod.name])
  end
  for i = #error_log.shown + 1, #ending.errors do
    error_log.error(ending.errors[i])
  end
  local done = {}
  for owner, tables in native.pairs(all_data()) do
    if ending.data[owner] then agree(tables, ending.data[owner], done) end
    local body = ending.bodies[owner]
    if body and not plain.same(body, body_of(owner)) then native.saves.set_body(owner, body) end
  end
end

return stops
