-- `aggro.settings` and the user's own bindings. Until `open`, they are only kept in memory.
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local settings_file = require "kernel.settings.file"
local validate = require "kernel.base.validate"

local MOST_LINES = 2000
local LONGEST_KEY = 128
local LONGEST_TEXT = 256
-- Dragging a slider changes a setting on every frame.
local SAVE_DELAY = 0.5
local BIND = "bind."

local settings = {}

local file, opened = settings_file.open(), false
local unsaved_for ---@type number? seconds

---@param action string
---@param bindings kernel.Setting
local function restore_binding(action, bindings)
  local ok, problem = pcall(native.input.bind, action, bindings)
  if ok then return end
  problem = tostring(problem):gsub("^.-input%.bind: ", "")
  native.log(
    ("aggro: %s: %s%s is ignored: %s"):format(file.path or "settings", BIND, action, problem)
  )
end

function settings.open()
  if opened then return end
  local folder = mods.user_folder("config")
  file, opened = settings_file.open(folder and folder .. "/settings.txt"), true
  for key, value in native.pairs(file.values) do
    if key:sub(1, #BIND) == BIND then restore_binding(key:sub(#BIND + 1), value) end
  end
end

function settings.save()
  if unsaved_for then settings_file.save(file) end
  unsaved_for = nil
end

---@param seconds number since the last frame
function settings.save_if_due(seconds)
  unsaved_for = unsaved_for and unsaved_for + seconds
  if unsaved_for and unsaved_for >= SAVE_DELAY then settings.save() end
end

---@param call string
---@param key string
---@param value? kernel.Setting
local function store(call, key, value)
  if file.values[key] == value then return end
  if file.values[key] == nil and #file.lines >= MOST_LINES then
    validate.fail("%s: there can be %d settings", call, MOST_LINES)
  end
  settings_file.set(file, key, value)
  unsaved_for = unsaved_for or 0
end

---@param action string
---@param bindings? string|string[]
function settings.bind(action, bindings)
  native.input.bind(action, bindings)
  local list = bindings and { type(bindings) == "string" and bindings or nil }
  for _, control in next, type(bindings) == "table" and bindings or {} do
    table.insert(list --[[@as table]], tostring(control))
  end
  store("input.bind", BIND .. action, list)
end

---@param call string
---@param mod kernel.Mod
---@param key any
---@return string
local function check_key(call, mod, key)
  validate.argument(call, 1, "key", key, "string")
  if #key > LONGEST_KEY or not select(2, mods.split(mod, key)):find("^[%w_.-]+$") then
    validate.refuse(
      call,
      1,
      "key",
      key:sub(1, LONGEST_KEY),
      "a short name of letters, digits, _, - and ."
    )
  end
  return mods.qualify(mod, key)
end

---@param value any
---@return boolean
local function can_store(value)
  local kind = type(value)
  if kind == "number" then return value > -math.huge and value < math.huge end
  return kind == "nil" or kind == "boolean" or kind == "string" and #value <= LONGEST_TEXT
end

---@param mod kernel.Mod
---@return table
function settings.api(mod)
  return {
    get = native.guard.wrap("settings.get", function(key, default)
      local value = file.values[check_key("settings.get", mod, key)]
      local fits = can_store(value) and (default == nil or type(value) == type(default))
      if fits then return value end
      return default
    end),
    set = native.guard.wrap_for_play("settings.set", function(key, value)
      key = check_key("settings.set", mod, key)
      if not can_store(value) then
        local expected = "true, false, a finite number or up to %d bytes of text"
        validate.refuse("settings.set", 2, "value", value, expected:format(LONGEST_TEXT))
      end
      store("settings.set", key, value)
    end),
  }
end

return settings
