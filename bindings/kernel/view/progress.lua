-- `aggro.game.remember` and `recall`: plain data that outlasts a run, and belongs to no one save.
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local save_file = require "kernel.save.file"
local validate = require "kernel.base.validate"

local progress = {}

local LARGEST = 4 * 1024 * 1024

local kept ---@type table<string, string>? each value, packed in a list, by its key
local path ---@type string? nil if nothing is to be written

---@return table<string, string>?
---@return string? reason
local function read()
  local bytes, problem = save_file.read(path --[[@as string]])
  if not bytes then return nil, problem end
  local summary, packed = save_file.split(bytes)
  if not summary then return nil, packed end
  local ok, values = pcall(native.saves.unpack, packed)
  return ok and values or nil, "it is damaged"
end

---@return table<string, string>
local function open()
  if kept then return kept end
  local folder = native.game.launch() ~= "screenshot" and mods.user_folder("data")
  kept, path = {}, folder and folder .. "/saves/progress" or nil
  if not path or native.saves.modified(path) == nil then return kept end
  local values, problem = read()
  if values then
    kept = values
  elseif native.files.rename(path, path .. ".kept") then
    native.log(("aggro: %s cannot be used: %s. It is kept as progress.kept."):format(path, problem))
  else
    native.log(("aggro: %s cannot be used: %s. Progress is not saved."):format(path, problem))
    path = nil
  end
  return kept
end

---@param packed string
local function write(packed)
  if not path then return end
  local real, problem = save_file.make_way(path)
  if real then problem = select(2, native.files.write(real, save_file.join("", packed))) end
  if problem then
    native.log(("aggro: %s; progress will last only for this run"):format(problem))
  end
end

---@param key string
---@param value any
local function remember(key, value)
  local values, bytes = open(), plain.pack({ value })
  if not bytes then validate.fail("game.remember: the value must be plain, and hold no actor") end
  local before = values[key]
  values[key] = value ~= nil and bytes or nil
  if values[key] == before then return end
  local packed = native.saves.pack(values)
  if #packed <= LARGEST then return write(packed) end
  values[key] = before
  validate.fail("game.remember: a game can remember 4 MB")
end

---@param api table a mod's `aggro` in the view
---@param mod kernel.Mod
function progress.add_to_view(api, mod)
  api.game.remember = native.guard.wrap_for_play("game.remember", function(key, value)
    validate.argument("game.remember", 1, "key", key, "string")
    remember(mods.qualify(mod, key), value)
  end)
  api.game.recall = native.guard.wrap("game.recall", function(key)
    validate.argument("game.recall", 1, "key", key, "string")
    local bytes = open()[mods.qualify(mod, key)]
    if not bytes then return nil end
    local ok, list = pcall(native.saves.unpack, bytes)
    if ok then return list[1] end
  end)
end

return progress
