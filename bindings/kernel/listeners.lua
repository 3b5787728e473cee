-- Handlers given to `aggro.on`. They belong to the build, so a reload replaces them.
local check = require "kernel.check"
local modules = require "kernel.modules"
local native = require "kernel.native"
local plain = require "kernel.plain"
local report = require "kernel.report"

---@class kernel.Listener
---@field handler function
---@field mod kernel.Mod
---@field cancelled? boolean

local listeners = {}

-- A list is replaced and never changed, so that handlers may come and go while it is being called.
---@param name string
---@param added? kernel.Listener
local function rebuild(name, added)
  local list = {}
  for _, listener in ipairs(modules.build.listeners[name] or {}) do
    if not listener.cancelled then table.insert(list, listener) end
  end
  list[#list + 1] = added
  modules.build.listeners[name] = list
end

---@param mod kernel.Mod
---@param name string
---@param handler function
---@return { cancel: fun() }
function listeners.add(mod, name, handler)
  check.argument("aggro.on", 1, "name", name, "string")
  check.argument("aggro.on", 2, "handler", handler, "function")
  local listener = { handler = handler, mod = mod }
  rebuild(name, listener)
  return {
    cancel = function()
      listener.cancelled = true
      rebuild(name)
    end,
  }
end

---@param event table
---@param after_each? fun()
function listeners.call(event, after_each)
  for _, listener in ipairs(modules.build.listeners[event.name] or {}) do
    if not listener.cancelled and not report.stopped[listener.handler] then
      local ok, problem, stopped = native.call(listener.handler, plain.shallow(event))
      if not ok then
        report.failure(listener.handler, problem, stopped, ('aggro.on("%s")'):format(event.name))
      end
      if after_each then after_each() end
    end
  end
end

---A driver's file does not run again, so its handlers move to the new build.
---@param old kernel.Build
function listeners.carry_over(old)
  for name, list in native.pairs(old.listeners) do
    for _, listener in ipairs(list) do
      if listener.mod.driver then rebuild(name, listener) end
    end
  end
end

return listeners
