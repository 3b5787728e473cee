local compose = require "ai.compose"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("calls the parts in order until one names a state, and every exit", function()
  stage.floor()
  local calls = {}
  local function part(name, answer)
    return {
      update = function()
        table.insert(calls, name)
        return answer
      end,
      exit = function()
        table.insert(calls, "exit " .. name)
        return answer
      end,
    }
  end
  local actor = stage.enemy(compose.state(part("x"), part("y", "a"), part("z", "b")))
  step(2)
  assert.same({ "x", "y", "exit x", "exit y", "exit z" }, calls)
  assert.equal("a", actor:state())
end)

it("refuses two runs", function()
  assert.error_matches(function()
    compose.state({ run = print }, { run = print })
  end, "only one part")
end)
