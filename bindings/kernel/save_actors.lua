-- Actors, into a save and out of it.
local actors = require "kernel.actors"
local builds = require "kernel.builds"
local events = require "kernel.events"
local history = require "kernel.history"
local minds = require "kernel.minds"
local modules = require "kernel.modules"
local native = require "kernel.native"
local plain = require "kernel.plain"
local props = require "kernel.props"
local save_handles = require "kernel.save_handles"

local MOST_ACTORS = 120000

local save_actors = {}

---@return table[]
function save_actors.capture()
  local records, key_sets = {}, {}
  for _, mind in ipairs(minds.list) do
    local actor, defaults = mind.actor, mind.defaults
    if defaults and not key_sets[defaults] then
      key_sets[defaults] = {}
      for key in native.pairs(defaults) do
        if type(key) == "string" or type(key) == "number" then key_sets[defaults][key] = true end
      end
    end
    records[#records + 1] = not mind.gone
        and {
          actor = actor,
          type = mind.record.name,
          props = plain.shallow(mind.own),
          model_author = mind.model_author and mind.model_author.name or nil,
          data = actor.data,
          defaults = key_sets[defaults],
          state = mind.name,
          state_data = actor.state_data,
          since = mind.since,
          history = history.list(mind),
          started = mind.started or nil,
          entered = mind.state and true or nil,
          dying = mind.dying or nil,
          dead = mind.dead or nil,
          feels_touch = mind.feels_touch or nil,
          body = native.saves.body(actor),
        }
      or nil
  end
  return records
end

---@param record table
---@param load kernel.Load
---@return kernel.Dress?
---@return string? # why not
local function dress_for(record, load)
  local known = type(record.type) == "string" and modules.build.types[record.type]
  if not known then return nil, "that type is not defined" end
  local dress = props.create(known, nil, known.mod)
  for key, value in next, type(record.props) == "table" and record.props or {} do
    props.set(dress, key, value)
  end
  if not known.type.states[rawget(dress.own, "start")] then dress.own.start = nil end
  dress.model_author = rawget(dress.own, "model") and (load.mods[record.model_author] or known.mod)
  dress.feels_touch = record.feels_touch and true
  return dress
end

---Finds which actors can still be made.
---@param load kernel.Load
function save_actors.prepare(load)
  local sound, counts, reasons, room = {}, {}, {}, MOST_ACTORS
  for _, record in ipairs(load.save.actors) do
    local dress, problem = nil, "there are too many actors" ---@type kernel.Dress?, string?
    if room > 0 then
      dress, problem = dress_for(record, load)
    end
    if dress and not (sound[record.type] and next(dress.own) == nil) then
      local ok, failure = pcall(props.call, native.traits.check, dress)
      if not ok then
        dress, problem = nil, tostring(failure):gsub("^.-:%d+: ", "", 1)
      end
      if dress and next(dress.own) == nil then sound[record.type] = true end
    end
    load.dresses[record], room = dress, room - (dress and 1 or 0)
    if not dress then
      counts[record.type], reasons[record.type] = (counts[record.type] or 0) + 1, problem
      record.tick, load.removed[record.actor] = load.save.world.tick, record
    end
  end
  for name, count in native.pairs(counts) do
    load.warn(
      "Left out %d of %s: %s. Saves of this level still keep them.",
      count,
      name,
      reasons[name]
    )
  end
end

---@param mind kernel.Mind
---@param record table
local function restore_mind(mind, record)
  mind.actor.data, mind.actor.state_data = record.data or {}, record.state_data or {}
  mind.name, mind.since = record.state, record.since
  for _, change in ipairs(record.history) do
    history.add(mind, change.tick, change.from, change.to, change.reason)
  end
  mind.defaults, mind.started = record.defaults, record.started and true
  mind.dying, mind.dead = record.dying and true, record.dead and true
  mind.state = record.entered and mind.record.type.states[record.state] or nil
  mind.thinking = not mind.dying and mind.state or nil
end

---@param load kernel.Load
function save_actors.restore(load)
  save_handles.hand_over(load, dress_for)
  local handles = native.saves.handles()
  for _, record in ipairs(load.save.actors) do
    handles[load.ids[record.actor]] = record.actor
    actors.spawn(load.dresses[record], native.saves.expect(record.actor, record.body))
    restore_mind(minds.of[record.actor], record)
  end
  for _, record in ipairs(load.save.actors) do
    local lost = native.saves.set_body(record.actor, record.body)
    if lost then load.warn("The %s of %s is gone.", lost, record.type) end
  end
end

---Follows the scripts as they now are, just as a reload would. This may call handlers.
---@param load kernel.Load
function save_actors.resume(load)
  local listening = {}
  for _, mind in ipairs(plain.shallow(minds.list)) do
    local defined = mind.record.type
    if mind.name and not defined.states[mind.name] then
      load.warn('The state "%s" of %s is gone.', mind.name, mind.record.name)
    end
    if not mind.gone then builds.catch_up(mind, false) end
    local state = defined.states[mind.name]
    if mind.actor:alive() and (defined.on.reloaded or state and state.on and state.on.reloaded) then
      listening[#listening + 1] = mind.actor
    end
  end
  events.tell_of_reload(listening)
  minds.settle()
end

return save_actors
