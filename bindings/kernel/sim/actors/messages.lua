-- What the simulation sends to the view. The last few seconds' are kept, and the view asks for those
-- after the last that it has had. So the simulation does the same with a view and without.
local limits = require "kernel.sim.actors.limits"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local validate = require "kernel.base.validate"

---@class kernel.Message
---@field name string
---@field tick integer
---@field data table

local MOST_KEPT = 10000
local TICKS_KEPT = 10 * native.tick_rate
local VIEWS_OWN = { frame = true, loading = true, saved = true, loaded = true }

local messages = {
  count = 0,
}

local kept = {} ---@type table<integer, kernel.Message> by number, from `oldest` to `messages.count`
local oldest = 1
local first_logged ---@type integer? the level's first, while a script or spec drives the game

---A sim script may look at any time, so for one they do not go stale.
---@param now integer
local function forget_old(now)
  while oldest <= messages.count do
    local is_stale = not first_logged and math.abs(now - kept[oldest].tick) > TICKS_KEPT
    if not is_stale and messages.count - oldest + 1 < MOST_KEPT then return end
    kept[oldest] = nil
    oldest = oldest + 1
  end
end

---@param name string
---@param data? table
function messages.send(name, data)
  validate.argument("view.send", 1, "name", name, "string")
  validate.optional("view.send", 2, "data", data, "table")
  if VIEWS_OWN[name] then
    validate.fail('view.send: "%s" is one of the view\'s own events; choose another name', name)
  end
  limits.spend("events", 1)
  local now = native.world.tick()
  local message = { name = name, tick = now, data = plain.copy(data) or {} }
  forget_old(now)
  kept[messages.count + 1] = message
  messages.count = messages.count + 1
end

---@param number integer
---@return kernel.Message?
function messages.get(number)
  return kept[number]
end

---@return integer
function messages.oldest()
  return oldest
end

---@param logging boolean
function messages.begin_level(logging)
  first_logged = logging and messages.count + 1 or nil
end

---@param name? string
---@return kernel.Message[]
function messages.logged(name)
  local found = {}
  for number = math.max(first_logged or oldest, oldest), messages.count do
    if not name or kept[number].name == name then table.insert(found, plain.copy(kept[number])) end
  end
  return found
end

return messages
