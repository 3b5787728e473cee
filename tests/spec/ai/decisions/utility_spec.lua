local utility = require "ai.utility"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("does what scores best, but changes only for more than its commitment", function()
  stage.floor()
  local stopped = 0
  local actor = stage.enemy(utility.state({
    {
      name = "rest",
      score = 0.5,
      task = {
        exit = function()
          stopped = stopped + 1
        end,
      },
    },
    {
      name = "eat",
      score = function(self)
        return self.data.hunger
      end,
      task = {},
    },
  }))
  local choices = {}
  for index, hunger in ipairs({ 0, 0.55, 0.7, 0.45, 0.3 }) do
    actor.data.hunger = hunger
    step(15)
    choices[index] = actor.state_data.choice
  end
  assert.same({ "rest", "rest", "eat", "eat", "rest" }, choices)
  assert.equal(1, stopped)
end)
