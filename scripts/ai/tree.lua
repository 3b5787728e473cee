-- A behaviour tree as one state. Its leaves are states without a `run`, the library's included,
-- which end by going to "success" or "failure". Going anywhere else leaves the tree.
local compose = require "ai.compose"
local cooldown = require "ai.cooldown"
local tasks = require "ai.tasks"

local tree = {}

---@alias ai.Node aggro.State|{ build: fun(leaves: ai.Tasks, id: string): ai.Tick }

---Answers nil while it runs. `before` has where each sequence stood on the last tick; one that is
---not reached on this tick is left out of `now`, and so starts afresh.
---@alias ai.Tick fun(self: aggro.Actor, dt: number, before: table, now: table): string?, string?

---@param node any
---@param leaves ai.Tasks
---@param id string
---@return ai.Tick
local function build(node, leaves, id)
  if type(node) == "table" and node.build then return node.build(leaves, id) end
  local leaf = leaves:add(node)
  return function(self, dt)
    return leaves:run(self, leaf, dt)
  end
end

---@param children ai.Node[]
---@param onward string the answer on which it goes to the next child
---@param remembers boolean
---@return ai.Node
local function branch(children, onward, remembers)
  return {
    build = function(leaves, id)
      local ticks = {}
      for index, child in ipairs(children) do
        ticks[index] = build(child, leaves, id .. "." .. index)
      end
      return function(self, dt, before, now)
        for index = remembers and before[id] or 1, #ticks do
          local answer, reason = ticks[index](self, dt, before, now)
          if not answer then now[id] = index end
          if answer ~= onward then return answer, reason end
        end
        return onward
      end
    end,
  }
end

---Each child in turn, until one fails.
---@param children ai.Node[]
---@return ai.Node
function tree.sequence(children)
  return branch(children, "success", true)
end

---The first child that does not fail. It starts from the top on every tick, so an earlier child
---interrupts a later one: guard each but the last with `tree.when`.
---@param children ai.Node[]
---@return ai.Node
function tree.selector(children)
  return branch(children, "failure", false)
end

---Runs the child for as long as the test holds, and fails when it does not.
---@param test fun(self: aggro.Actor): any
---@param child ai.Node
---@return ai.Node
function tree.when(test, child)
  return {
    build = function(leaves, id)
      local tick = build(child, leaves, id)
      return function(self, dt, before, now)
        if not test(self) then return "failure" end
        return tick(self, dt, before, now)
      end
    end,
  }
end

---Fails for a while after each time that the child has ended.
---@param name string of the cooldown
---@param seconds ai.Number
---@param child ai.Node
---@return ai.Node
function tree.cooldown(name, seconds, child)
  return {
    build = function(leaves, id)
      local tick = build(child, leaves, id)
      return function(self, dt, before, now)
        if not cooldown.ready(self, name) then return "failure" end
        local answer, reason = tick(self, dt, before, now)
        if answer then
          cooldown.start(self, name, type(seconds) == "number" and seconds or seconds(self))
        end
        return answer, reason
      end
    end,
  }
end

---When the root ends, it goes to `done`, or else starts again on the next tick.
---@param root ai.Node
---@param done? ai.Next
---@return aggro.State
function tree.state(root, done)
  local leaves = tasks.create()
  local ok, tick = pcall(build, root, leaves, "root")
  if not ok then error(("tree.state: %s"):format(tick), 2) end
  return leaves:state(function(self, dt)
    local before, now = self.state_data.tree or {}, {}
    self.state_data.tree = now
    local answer, reason = tick(self, dt, before, now)
    if answer ~= "success" and answer ~= "failure" then return answer, reason end
    leaves:stop(self)
    return compose.go(self, done, "the tree ended in " .. answer)
  end)
end

return tree
