-- The user's saves, for the view: `aggro.game.save`, `load` and `saves`.
local external = require "kernel.external.external"
local listeners = require "kernel.mods.listeners"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local save_file = require "kernel.save.file"
local validate = require "kernel.base.validate"
local save_queue = require "kernel.view.save_queue"

local MOST_SLOTS = 100
local MOST_REQUESTS = 8
local LONGEST_NAME = 40
local NO_HOME = "there is no folder for saves, since HOME is not set"

local slots = {}

local requests = {} ---@type { serve: function, slot: string }[]
local described = {} ---@type table<string, aggro.Save> by slot, as its file last was

---@return string?
local function folder()
  local data = mods.user_folder("data")
  return data and data .. "/saves"
end

---@param slot string
---@return string
local function path_of(slot)
  return ("%s/%s.save"):format(folder(), slot)
end

---@param slot string
---@return boolean
local function is_slot(slot)
  return #slot <= LONGEST_NAME and slot:find("^[%w_][%w_-]*$") ~= nil
end

---@param slot string
---@param modified number
---@return aggro.Save
local function dated(slot, modified)
  local _, date = pcall(os.date, "%Y-%m-%d %H:%M", math.floor(modified))
  return { slot = slot, modified = modified, date = date }
end

---@param slot string
---@param modified number
---@return aggro.Save
local function describe(slot, modified)
  local save = dated(slot, modified)
  local bytes, problem = save_file.read(path_of(slot))
  if bytes then
    bytes, problem = save_file.split(bytes)
  end
  local ok, summary = pcall(native.saves.unpack, bytes)
  if ok and math.type(summary.tick) == "integer" then
    save.level = type(summary.level) == "string" and summary.level or nil
    save.time = summary.tick / native.tick_rate
  else
    save.problem = bytes and "it is damaged" or problem
  end
  return save
end

---@return table<string, number> # when each file was written, by slot
local function files()
  local found, path = {}, folder()
  for _, name in ipairs(path and external.list(path) or {}) do
    local slot = name:match("^(.*)%.save$")
    if slot and is_slot(slot) then found[slot] = native.saves.modified(path_of(slot)) or nil end
  end
  return found
end

---A save that is still being written is listed as it will be.
---@return aggro.Save[] # the newest first
local function list()
  local saves, before, found = {}, described, files()
  local coming = save_queue.saves()
  described = {}
  for _, save in ipairs(coming) do
    found[save.slot] = nil
  end
  for slot, modified in next, found do
    local known = before[slot]
    described[slot] = known and known.modified == modified and known or describe(slot, modified)
    table.insert(saves, plain.shallow(described[slot]))
  end
  table.sort(saves, function(a, b)
    if a.modified ~= b.modified then return a.modified > b.modified end
    return a.slot < b.slot
  end)
  return table.move(saves, 1, #saves, #coming + 1, coming)
end

---@param slot string
---@return boolean
local function has_room_for(slot)
  local found, count = files(), 0
  for _, save in ipairs(save_queue.saves()) do
    found[save.slot] = save.modified
  end
  for _ in next, found do
    count = count + 1
  end
  return count < MOST_SLOTS or found[slot] ~= nil
end

---@param event { name: string, slot: string, problem?: string }
local function announce(event)
  if event.problem then
    native.log(('The slot "%s" was not %s: %s'):format(event.slot, event.name, event.problem))
  end
  listeners.call(event)
end

---@param slot string
---@param problem? string
local function announce_saved(slot, problem)
  described[slot] = nil
  announce({ name = "saved", slot = slot, problem = problem })
end

---@param slot string
local function save(slot)
  if not folder() then return announce_saved(slot, NO_HOME) end
  if not has_room_for(slot) then
    return announce_saved(slot, ("there are already %d saves in %s"):format(MOST_SLOTS, folder()))
  end
  local coming = dated(slot, os.time())
  coming.level, coming.time = native.ask("level"), native.world.tick() / native.tick_rate
  save_queue.start(path_of(slot), coming, announce_saved)
end

---@param slot string
local function load(slot)
  save_queue.wait()
  local event = { name = "loaded", slot = slot, warnings = {} }
  if folder() and native.saves.modified(path_of(slot)) ~= nil then
    local bytes, problem = save_file.read(path_of(slot))
    event.problem = problem or native.saves.load_game(bytes)
  else
    event.problem = "there is no such save"
  end
  if not event.problem then event.warnings = native.ask("load_warnings") end
  announce(event)
end

---The play loop calls this between ticks, outside every handler.
function slots.serve()
  save_queue.poll()
  if not requests[1] then return end
  local asked = requests
  requests = {}
  for _, request in ipairs(asked) do
    request.serve(request.slot)
  end
end

---As the game quits. A save that its last frame asked for is made too.
function slots.finish()
  local asked = requests
  requests = {}
  for _, request in ipairs(asked) do
    if request.serve == save then save(request.slot) end
  end
  save_queue.wait()
end

---@param call string
---@param serve fun(slot: string)
---@return function
local function asker(call, serve)
  return native.guard.wrap_for_play(call, function(slot)
    validate.argument(call, 1, "slot", slot, "string")
    if not is_slot(slot) then
      validate.refuse(call, 1, "slot", slot, "a name of up to 40 letters, digits, - and _")
    end
    if native.game.launch() == "screenshot" then return end
    if #requests == MOST_REQUESTS then
      validate.fail("%s: one frame can ask for %d saves and loads", call, MOST_REQUESTS)
    end
    table.insert(requests, { serve = serve, slot = slot })
  end)
end

---@param api table a mod's `aggro` in the view
function slots.add_to_view(api)
  api.game.save = asker("game.save", save)
  api.game.load = asker("game.load", load)
  api.game.saves = native.guard.wrap("game.saves", function()
    return native.game.launch() == "screenshot" and {} or list()
  end)
end

return slots
