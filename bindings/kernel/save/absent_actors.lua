-- Actors that a load could not make, as when their mod is off. They stay in every save of this
-- level, with their runs and the events on their way to them, until a load can make them again.
local levels = require "kernel.sim.levels.levels"
local plain = require "kernel.base.plain"

local absent_actors = {}

---@class kernel.Absent
---@field level table the `levels.data` that they belong to
---@field ids table<aggro.Actor, integer>
---@field actors table[] by id
---@field runs table[]
---@field queue kernel.QueuedEvent[]
---@field timers table[]

local kept ---@type kernel.Absent?

---@param list table[] each with an `actor`
---@param ids table<aggro.Actor, integer>
---@return table[] others
---@return table[] those of these actors
local function part(list, ids)
  local others, taken = {}, {}
  for _, item in ipairs(list) do
    table.insert(ids[item.actor] and taken or others, item)
  end
  return others, taken
end

---Takes them out of the save that is being loaded. It follows the entry to its level.
---@param load kernel.Load
function absent_actors.set_aside(load)
  local save, ids = load.save, {}
  for _, record in ipairs(save.actors) do
    if not load.prop_sets[record] then ids[record.actor] = load.ids[record.actor] end
  end
  kept = next(ids) and { level = levels.data, ids = ids, queue = {} } or nil
  if not kept then return end
  save.actors, kept.actors = part(save.actors, ids)
  save.runs, kept.runs = part(save.runs or {}, ids)
  save.events.timers, kept.timers = part(save.events.timers, ids)
  for _, queued in ipairs(save.events.queue) do
    local present, absent = {}, {}
    for _, actor in ipairs(queued.to) do
      table.insert(ids[actor] and absent or present, actor)
    end
    queued.to = present
    local held = { event = queued.event, to = absent, runtime = queued.runtime }
    if absent[1] then table.insert(kept.queue, held) end
  end
end

---@param list table[]
---@param more table[]
local function append(list, more)
  table.move(more, 1, #more, #list + 1, list)
end

---@return kernel.Absent?
local function in_this_level()
  if kept and kept.level ~= levels.data then kept = nil end
  return kept
end

---@param save table
function absent_actors.add_to(save)
  local absent = in_this_level()
  if not absent then return end
  append(save.actors, absent.actors)
  table.sort(save.actors, function(a, b)
    return (absent.ids[a.actor] or a.actor:id()) < (absent.ids[b.actor] or b.actor:id())
  end)
  append(save.events.queue, absent.queue)
  for _, timer in ipairs(absent.timers) do
    local late = plain.shallow(timer) -- one that came due meanwhile fires first thing
    late.tick = math.max(timer.tick, (save.world.tick or 0) + 1)
    table.insert(save.events.timers, late)
  end
end

---@param runs table[]
function absent_actors.add_runs_to(runs)
  local absent = in_this_level()
  if absent then append(runs, absent.runs) end
end

return absent_actors
