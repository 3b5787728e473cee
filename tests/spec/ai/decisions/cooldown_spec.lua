local cooldown = require "ai.cooldown"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("allows one use in each period", function()
  stage.floor()
  local actor, uses = stage.enemy({}), {}
  for tick = 0, 60 do
    if cooldown.take(actor, "roar", 0.5) then table.insert(uses, tick) end
    step()
  end
  assert.same({ 0, 30, 60 }, uses)
  assert.is_true(cooldown.ready(actor, "other"))
end)
