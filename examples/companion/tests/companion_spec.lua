local step, step_until = aggro.sim.step, aggro.sim.step_until

local player, squire, bandit
before_each(function()
  aggro.world.load("road")
  player = aggro.world.player()
  squire, bandit =
    aggro.world.actors({ type = "squire" })[1], aggro.world.actors({ type = "bandit" })[1]
end)

it("follows the player", function()
  player:teleport(vec3(-15, 0, -16))
  step(300)
  assert.near(2.5, squire:distance_to(player), 0.3)
end)

it("draws a bandit off the player, kills it, and comes back", function()
  player:teleport(vec3(0, 0, -4))
  assert(step_until(function()
    return not bandit:alive()
  end, 1200))
  assert.is_true(squire:health() < 120)
  assert.is_true(player:health() > 85)
  step(180)
  assert.is_true(squire:distance_to(player) < 2.8)
end)

it("leaves alone an enemy that is far from the player", function()
  bandit:set("sight_range", 1)
  bandit:teleport(vec3(14, 0, -16))
  step(300)
  assert.equal(60, bandit:health())
end)

it("becomes a foe to those whom it takes on", function()
  bandit:set("sight_range", 40)
  step(2)
  assert.same({ player }, bandit:visible())
  assert(step_until(function()
    return #bandit:visible() == 2
  end, 600))
end)
