-- Each actor's state machine: its callbacks, its changes of state and its `run` coroutine.
local check = require "kernel.check"
local history = require "kernel.history"
local marks = require "kernel.marks"
local modules = require "kernel.modules"
local native = require "kernel.native"
local plain = require "kernel.plain"
local report = require "kernel.report"

---@class kernel.Mind: kernel.Dress
---@field actor aggro.Actor
---@field name? string of its state
---@field state? table its state, once entered and until it is left
---@field thinking? table the same, unless it is dying
---@field since integer the tick on which it entered
---@field log string its history, which only that module reads
---@field next? string
---@field reason? string
---@field cause? string a callback's name, or "file:line"
---@field thread? thread
---@field body? function the `run` that `thread` was made from
---@field began_as? kernel.Type its type when `thread` started, if there has been a reload since
---@field wake number the tick on which `thread` runs, or starts
---@field mover? aggro.Actor it sleeps while this one is moving
---@field awaited? { name: string, from: integer, event?: table }
---@field defaults? table the `data` prop that its data was last given
---@field brood? { count: integer } the actors in the level that the same handler spawned
---@field started? boolean
---@field dying? boolean its health is 0, and `died` is on its way
---@field dead? boolean
---@field leaving? boolean
---@field gone? boolean

local LONGEST_CHAIN, NEVER = 16, math.huge
local call, stopped, rota = native.call, report.stopped, native.rota

local minds = {
  list = {}, ---@type kernel.Mind[] in spawn order; the gone stay until the next `sweep`
  of = {}, ---@type table<aggro.Actor, kernel.Mind>
  current = nil, ---@type kernel.Mind? whose turn it is
  by_thread = {}, ---@type table<thread, kernel.Mind>
  changing = {}, ---@type kernel.Mind[] those who have asked for a change of state
  timed = nil, ---@type kernel.Mind? the one that the inspector watches
}

local changing, settling, any_gone = minds.changing, false, false
local chains = {} ---@type table<kernel.Mind, integer> changes of state in a row, in this `settle`
-- Each `run` whose closing was stopped. It would take as long again for every actor.
local unclosable = native.weak("k") ---@type table<function, true>
local timed ---@type kernel.Mind? as `minds.timed`

---Call it at the start of each tick.
function minds.begin()
  timed = minds.of[marks.begin()]
  minds.timed = timed
end

---Tells the loop in C of a change to `thinking`, `wake` or `mover`.
---@param mind kernel.Mind
local function post(mind)
  rota.post(mind.actor, mind.thinking or false, mind.name or false, mind.wake, mind.mover)
end

---@param mind kernel.Mind
---@param what string
---@return string
local function context(mind, what)
  return ("%s of %s%s"):format(
    what,
    mind.actor,
    mind.name and (', in state "%s"'):format(mind.name) or ""
  )
end

---Asks for a change of state, which waits until no callback is running.
---@param mind kernel.Mind
---@param name string
---@param reason? string
---@param cause? string
function minds.request(mind, name, reason, cause)
  if name == mind.name or mind.dying or mind.leaving then return end
  if not mind.next then changing[#changing + 1] = mind end
  mind.next, mind.reason, mind.cause = name, reason, cause
end

---Acts on what a callback gave back.
---@param mind kernel.Mind
---@param handler function
---@param what string
---@param ok any
---@param name any or the error
---@param reason any or whether it was stopped
local function conclude(mind, handler, what, ok, name, reason)
  if not ok then return report.failure(handler, name, reason, context(mind, what), mind.actor) end
  if type(name) ~= "string" or mind.gone then return end
  local states = mind.record.type.states
  if states[name] then
    return minds.request(mind, name, type(reason) == "string" and reason or nil, what)
  end
  local problem = ("%s has no state %s"):format(
    mind.record.name:match(":(.*)"),
    check.unknown(name, states)
  )
  report.error(check.at(modules.place_of_word(handler, name), problem), context(mind, what))
end

---@param mind kernel.Mind
---@param handler? function
---@param what string
---@return any # what it returned, or nil if it failed
function minds.call(mind, handler, what, ...)
  if not handler or stopped[handler] or mind.gone then return nil end
  if mind == timed then marks.start_clock() end
  local ok, name, reason = call(handler, mind.actor, ...)
  if mind == timed then marks.stop_clock(what) end
  conclude(mind, handler, what, ok, name, reason)
  if ok then return name end
end

---Closes the `<close>` variables of a `run` that will not go on.
---@param mind kernel.Mind
---@param body function
---@param thread thread
local function close(mind, body, thread)
  if unclosable[body] then return end
  local ok, problem, was_stopped = native.discard(body, thread)
  if ok then return end
  report.failure(body, problem, was_stopped, context(mind, "closing the run"), mind.actor)
  unclosable[body] = was_stopped or nil
end

---Closes the `run` coroutine; a new one starts on tick `wake`.
---@param mind kernel.Mind
---@param wake number
function minds.restart(mind, wake)
  local body, thread = mind.body, mind.thread
  mind.body, mind.thread, mind.mover, mind.awaited, mind.wake = nil, nil, nil, nil, wake
  post(mind)
  if not thread then return end
  minds.by_thread[thread], mind.began_as = nil, nil
  close(mind, body --[[@as function]], thread)
end

---@param mind kernel.Mind
---@param tick integer
local function resume(mind, tick)
  local body = mind.state.run
  if not body or stopped[body] then return minds.restart(mind, NEVER) end
  local first = not mind.thread and mind.actor or nil
  if first then
    mind.body, mind.thread = body, coroutine.create(body)
    minds.by_thread[mind.thread] = mind
  end
  mind.wake, mind.mover = tick + 1, nil
  if mind == timed then marks.start_clock() end
  local thread = mind.thread --[[@as thread]]
  local outcome, name, reason = native.run(body, thread, first)
  if mind == timed then marks.stop_clock("run") end
  if outcome == "waiting" and not mind.gone then return post(mind) end
  if outcome ~= "waiting" then conclude(mind, body, "run", outcome, name, reason) end
  if mind.gone then return close(mind, body, thread) end -- it was running when it was removed
  -- One that failed would fail again, so it rests until its state is entered anew or reloaded.
  minds.restart(mind, outcome and tick + 1 or NEVER)
end

---Runs `exit`, if it is in a state.
---@param mind kernel.Mind
local function leave(mind)
  local state, was_leaving = mind.state, mind.leaving
  mind.state, mind.thinking, mind.leaving = nil, nil, true
  minds.restart(mind, NEVER)
  if state then minds.call(mind, state.exit, "exit") end
  mind.leaving = was_leaving
end

---@param mind kernel.Mind
---@param name? string
---@param reason? string
---@param cause? string
function minds.note_change(mind, name, reason, cause)
  local tick = native.world.tick()
  history.add(mind, tick, mind.name, name, reason, cause)
  mind.name, mind.since, mind.actor.state_data = name, tick, {}
  if marks.on then marks.state(mind) end
end

---Runs `enter` and then `run` of the state that it names.
---@param mind kernel.Mind
function minds.enter(mind)
  local state = mind.name and mind.record.type.states[mind.name]
  if not state or mind.gone then return end
  mind.state, mind.thinking = state, not mind.dying and state or nil
  post(mind)
  minds.call(mind, state.enter, "enter")
  if mind.thinking and not mind.next then resume(mind, native.world.tick()) end
end

---@param mind kernel.Mind
local function change(mind)
  local name, reason, cause = mind.next, mind.reason, mind.cause
  mind.next, mind.reason, mind.cause = nil, nil, nil
  if mind.gone or not name then return end
  chains[mind] = (chains[mind] or 0) + 1
  if chains[mind] > LONGEST_CHAIN then
    local problem = ('%s changed state %d times in a row without waiting; "%s" leads straight to "%s"'):format(
      mind.record.name,
      LONGEST_CHAIN,
      mind.name,
      name
    )
    return report.error(check.at(mind.record.where, problem))
  end
  leave(mind)
  if mind.gone then return end
  minds.note_change(mind, name, reason, cause)
  if mind.started then minds.enter(mind) end
end

---Makes the changes that were asked for, unless a callback is still running.
function minds.settle()
  if not changing[1] or settling or native.busy() then return end
  settling = true
  local done = 0
  while changing[done + 1] do
    done = done + 1
    change(changing[done])
  end
  for i = #changing, 1, -1 do
    chains[changing[i]] = nil
    changing[i] = nil
  end
  settling = false
end

---@param mind kernel.Mind
function minds.add(mind)
  mind.name, mind.since, mind.log, mind.wake = mind.props.start, native.world.tick(), "", NEVER
  mind.actor.data, mind.actor.state_data = plain.copy(mind.props.data) or {}, {}
  minds.of[mind.actor], mind.defaults = mind, mind.props.data
  table.insert(minds.list, mind)
end

---@param mind kernel.Mind
---@param quietly? boolean without `exit`
function minds.remove(mind, quietly)
  if not quietly then leave(mind) end
  if mind.thread then minds.restart(mind, NEVER) end
  if mind.gone then return end
  mind.gone, mind.thinking, mind.wake = true, nil, NEVER
  minds.of[mind.actor], any_gone = nil, true
  rota.drop(mind.actor)
  if mind.brood then mind.brood.count = mind.brood.count - 1 end
  if marks.on then marks.removal(mind.actor) end
  native.world.remove(mind.actor)
end

function minds.sweep()
  if not any_gone then return end
  local list = {}
  for _, mind in ipairs(minds.list) do
    if mind.gone then
      history.clear(mind)
    else
      list[#list + 1] = mind
    end
  end
  minds.list, any_gone = list, false
end

---Runs a loop over actors, and takes it up again after any whose metamethods break it.
---@param culprit fun(): kernel.Mind? whose turn it was
---@param loop fun(...: any) it keeps its own place
function minds.persist(culprit, loop, ...)
  repeat
    settling, minds.current = false, nil
    local ok, problem = native.oversee(true, loop, ...)
    local mind = not ok and culprit()
    if not ok and not mind then error(problem, 0) end
    if mind then
      report.error(problem, context(mind, "a metamethod") .. ", which is taken out of the level")
      minds.remove(mind, true)
    end
  until ok
end

minds.post, minds.conclude, minds.resume = post, conclude, resume

return minds
