local step, step_until = aggro.sim.step, aggro.sim.step_until

aggro.enemy("patient", { health = 100, movement = "none" })

local player, healer, scratched, wounded
before_each(function()
  aggro.world.load("camp")
  for _, knight in ipairs(aggro.world.actors({ type = "base:knight" })) do
    knight:remove()
  end
  player, healer = aggro.world.player(), aggro.world.actors({ type = "healer" })[1]
  scratched = aggro.world.spawn("patient", vec3(3, 0, 14))
  wounded = aggro.world.spawn("patient", vec3(-10, 0, 14))
  scratched:hurt(10)
  wounded:hurt(70)
end)

it("goes to the most hurt ally, not the nearest, and then to the next", function()
  assert(step_until(function()
    return wounded:health() > 80
  end, 600))
  assert.equal(90, scratched:health())
  assert(step_until(function()
    return scratched:health() + wounded:health() == 200
  end, 1500))
end)

it("leaves its patient when the player is on top of it", function()
  assert(step_until(function()
    return wounded:health() > 30
  end, 600))
  player:teleport(healer:position() + vec3(0, 0, 1.2))
  step(30)
  assert.equal("keep_away", healer.state_data.choice)
  assert.is_true(healer:distance_to(player) > 1.6)
end)
