-- Running states inside a state, one at a time: what trees and utility choices are built on. A task
-- ends by going to "success" or "failure"; any other name changes the actor's real state.
local tasks = {}

---@class ai.Tasks
---@field list aggro.State[]
local Tasks = {}
Tasks.__index = Tasks

---@return ai.Tasks
function tasks.create()
  return setmetatable({ list = {} }, Tasks)
end

---@param task aggro.State
---@return integer id
function Tasks:add(task)
  if type(task) ~= "table" then
    error(("a task must be a state, not a %s"):format(type(task)), 0)
  end
  if task.run then
    error("a task cannot have a run; use update, or go to a state that has one", 0)
  end
  table.insert(self.list, task)
  return #self.list
end

---@param actor aggro.Actor
function Tasks:stop(actor)
  local memory = actor.state_data
  local task = self.list[memory.task]
  memory.task, memory.task_ended = nil, nil
  if task and task.exit then task.exit(actor) end
end

---Gives a task its tick, in place of any other.
---@param actor aggro.Actor
---@param id integer
---@param dt number
---@return string? # nil while it runs
---@return string? reason
function Tasks:run(actor, id, dt)
  local task, memory = self.list[id], actor.state_data
  local answer, reason
  if memory.task ~= id then
    self:stop(actor)
    memory.task = id
    if task.enter then
      answer, reason = task.enter(actor)
    end
  end
  answer = answer or memory.task_ended
  if not answer and task.update and actor:exists() then
    answer, reason = task.update(actor, dt)
  end
  if answer and actor:exists() then self:stop(actor) end
  return answer or nil, reason
end

---A state with this `update`, whose events go to the task that is running.
---@param update fun(self: aggro.Actor, dt: number): string?, string?
---@return aggro.State
function Tasks:state(update)
  local state = {
    update = update,
    on = {},
    exit = function(actor)
      self:stop(actor)
    end,
  }
  for _, task in ipairs(self.list) do
    for name in pairs(task.on or {}) do
      state.on[name] = function(actor, event)
        local running = self.list[actor.state_data.task]
        local handler = running and running.on and running.on[name]
        if not handler then return end
        local answer, reason = handler(actor, event)
        if answer ~= "success" and answer ~= "failure" then return answer, reason end
        actor.state_data.task_ended = answer
      end
    end
  end
  return state
end

return tasks
