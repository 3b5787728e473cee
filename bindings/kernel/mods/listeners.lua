-- Handlers given to `aggro.on`. They are among the definitions, so a reload replaces them.
local error_log = require "kernel.base.error_log"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local validate = require "kernel.base.validate"

---@class kernel.Listener
---@field name string
---@field handler function
---@field thread? thread the coroutine that added it; a `run`'s are saved with that run
---@field mod kernel.Mod
---@field cancelled? boolean

local MOST_LISTENERS = 20000

local listeners = {
  cancelled_by = native.weak("k"), ---@type table<function, kernel.Listener>
}

---@param listener kernel.Listener
function listeners.append(listener)
  local lists, name = modules.definitions.listeners, listener.name
  lists[name] = lists[name] or {}
  table.insert(lists[name], listener)
end

-- The list is replaced and not changed, since it may be being called.
---@param name string
local function drop_cancelled(name)
  local list = modules.definitions.listeners[name] or {}
  list.cancelled = (list.cancelled or 0) + 1
  if 2 * list.cancelled < #list then return end
  modules.definitions.listeners[name] = {}
  for _, listener in ipairs(list) do
    if not listener.cancelled then listeners.append(listener) end
  end
end

---@param listener kernel.Listener
---@return function
function listeners.canceller(listener)
  local function cancel()
    listener.cancelled = true
    drop_cancelled(listener.name)
  end
  listeners.cancelled_by[cancel] = listener
  return cancel
end

---@return table<thread, kernel.Listener[]> # those that each coroutine has added
function listeners.by_thread()
  local found = {}
  for _, list in native.pairs(modules.definitions.listeners) do
    for _, listener in ipairs(list) do
      if listener.thread and not listener.cancelled then
        found[listener.thread] = found[listener.thread] or {}
        table.insert(found[listener.thread], listener)
      end
    end
  end
  return found
end

---@param mod kernel.Mod
---@param name string
---@param handler function
---@return { cancel: fun() }
function listeners.add(mod, name, handler)
  validate.argument("aggro.on", 1, "name", name, "string")
  validate.argument("aggro.on", 2, "handler", handler, "function")
  local list = modules.definitions.listeners[name]
  if list and #list - (list.cancelled or 0) >= MOST_LISTENERS and native.guard.is_in_mod() then
    native.guard.halt(
      ("stopped: one event can have %d aggro.on handlers; is it a storm?"):format(MOST_LISTENERS)
    )
  end
  local thread, is_main = coroutine.running()
  local listener =
    { name = name, handler = handler, mod = mod, thread = not is_main and thread or nil }
  listeners.append(listener)
  return { cancel = listeners.canceller(listener) }
end

---One `function` in a file may have been given many times over, and each would take as long to stop.
---@param list kernel.Listener[]
---@param handler function
local function stop_its_like(list, handler)
  local place = places.of_function(handler)
  for _, listener in ipairs(list) do
    if places.of_function(listener.handler) == place then
      error_log.stopped[listener.handler] = true
    end
  end
end

---@param event table
---@param after_each? fun()
function listeners.call(event, after_each)
  local list = modules.definitions.listeners[event.name]
  for i = 1, list and #list or 0 do
    local listener = list[i]
    if not listener.cancelled and not error_log.stopped[listener.handler] then
      local ok, problem, stopped = native.guard.call(listener.handler, plain.shallow(event))
      if not ok then
        error_log.failure(listener.handler, problem, stopped, ('aggro.on("%s")'):format(event.name))
        if error_log.stopped[listener.handler] then stop_its_like(list, listener.handler) end
      end
      if after_each then after_each() end
    end
  end
end

---Moves to the new definitions the handlers that nothing would add again.
---@param old kernel.Definitions
---@param is_kept fun(listener: kernel.Listener): any
function listeners.carry_over(old, is_kept)
  for _, list in native.pairs(old.listeners) do
    for _, listener in ipairs(list) do
      if is_kept(listener) then listeners.append(listener) end
    end
  end
end

return listeners
