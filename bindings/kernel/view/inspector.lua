-- `aggro.debug` in the view.
local modules = require "kernel.mods.modules"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local validate = require "kernel.base.validate"

local inspector = {}

local ask, inspect = native.ask, native.inspect

---@type table<string, fun(actor: aggro.Actor): table>
local readers = {}

---@param list { tick: integer }[]
---@param key string tells apart those of one tick
---@return table
local function newest_first(list, key)
  table.sort(list, function(a, b)
    return a.tick > b.tick or a.tick == b.tick and a[key] < b[key]
  end)
  return list
end

function readers.history(actor)
  local history, sources = ask("history", actor), ask("sources", actor)
  for index, change in ipairs(history) do
    change.source = sources[index] or nil
  end
  return history
end

function readers.notes(actor)
  local notes = {}
  for index, note in ipairs(inspect.notes(actor)) do
    local ok, text = pcall(string.format, note.text, table.unpack(note))
    -- A text that does not fit its numbers is still worth reading.
    if not ok then text = table.concat({ note.text, table.unpack(note) }, " ") end
    notes[index] = { tick = note.tick, text = note[1] and text or note.text, source = note.source }
  end
  return newest_first(notes, "text")
end

function readers.events(actor)
  return newest_first(inspect.events(actor), "name")
end

local last = {} -- the type last asked about, which only a reload or a rewind past one can change

function readers.authors(actor)
  local key = ask("reloads") .. " " .. ask("type", actor)
  if last.key ~= key or last.definitions ~= modules.definitions then
    last = { key = key, definitions = modules.definitions, credits = ask("authors", actor) }
  end
  local credits = plain.copy(last.credits)
  local own = ask("own_props", actor)
  local props = {}
  for name in native.pairs(own) do
    props[#props + 1] = { name = name }
  end
  for _, credit in ipairs(credits.props) do
    if own[credit.name] == nil then props[#props + 1] = credit end
  end
  return { props = props, handlers = credits.handlers }
end

-- The view may require a library of the simulation's, which makes notes as it answers.
local function ignore() end

---@param api table a mod's `aggro` in the view
function inspector.add_to_view(api)
  local members = plain.shallow(native.dev and inspect or {})
  members.enabled = native.dev
  members.note = ignore
  members.score = ignore
  for name, read in native.pairs(native.dev and readers or {}) do
    members[name] = native.guard.wrap_for_play("debug." .. name, function(actor)
      validate.argument("debug." .. name, 1, "actor", actor, "actor")
      native.check_self("debug." .. name, actor)
      return read(actor)
    end)
  end
  members.profile = native.dev and native.profile.take or nil
  api.debug = namespace.create("aggro.debug", members)
end

return inspector
