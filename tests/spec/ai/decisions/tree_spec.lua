local tree = require "ai.tree"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

local log

-- A leaf that logs its start and end, and gives `answer` on its second tick.
local function leaf(name, answer)
  return {
    enter = function(self)
      self.state_data.ticks = 0
      table.insert(log, name)
    end,
    update = function(self)
      self.state_data.ticks = self.state_data.ticks + 1
      if self.state_data.ticks == 2 then return answer end
    end,
    exit = function()
      table.insert(log, "/" .. name)
    end,
    on = {
      poke = function()
        return "success"
      end,
    },
  }
end

before_each(function()
  stage.floor()
  log = {}
end)

it("runs a sequence until a child fails", function()
  local actor = stage.enemy(
    tree.state(tree.sequence({ leaf("x", "success"), leaf("y", "failure"), leaf("z") }), "a")
  )
  step(9)
  assert.same({ "a", "x /x y /y" }, { actor:state(), table.concat(log, " ") })
end)

it("interrupts a later branch, which then starts afresh", function()
  local function alarmed(self)
    return self.data.alarm
  end
  local actor = stage.enemy(tree.state(tree.selector({
    tree.when(alarmed, leaf("!")),
    tree.sequence({ leaf("x", "success"), leaf("y") }),
  })))
  for _, alarm in ipairs({ false, true, false }) do
    actor.data.alarm = alarm
    step(5)
  end
  assert.equal("x /x y /y ! /! x /x y", table.concat(log, " "))
end)

it("hands events to the running leaf, and leaves when one names a state", function()
  local actor = stage.enemy(tree.state(tree.sequence({ leaf("x"), leaf("y", "b") })))
  step(5)
  aggro.emit("poke")
  step(5)
  assert.same({ "b", "x /x y /y" }, { actor:state(), table.concat(log, " ") })
end)

it("passes over a branch until its cooldown has ended", function()
  stage.enemy(
    tree.state(tree.selector({ tree.cooldown("x", 0.5, leaf("x", "success")), leaf("y") }))
  )
  step(30)
  assert.equal("x /x y", table.concat(log, " "))
  step(3)
  assert.equal("x /x y /y x /x", table.concat(log, " "))
end)

it("refuses a leaf with a run", function()
  assert.error_matches(function()
    tree.state({ run = print })
  end, "cannot have a run")
end)
