local step, step_until = aggro.sim.step, aggro.sim.step_until

local player, sniper
before_each(function()
  aggro.world.load("ruins")
  player, sniper = aggro.world.player(), aggro.world.actors({ type = "sniper" })[1]
end)

it("fires once, reloads out of sight, and steps out to fire again", function()
  assert(step_until(function()
    return sniper:state() == "reload"
  end, 400))
  assert.equal(80, player:health())
  assert.same({ false, "blocked" }, { sniper:can_see(player) })
  assert(step_until(function()
    return player:health() == 60
  end, 600))
end)

it("gives up its shot when it is hit", function()
  step(30)
  sniper:hurt(5, player)
  assert(step_until(function()
    return sniper:state() == "reload"
  end, 400))
  assert.equal(100, player:health())
end)

it("stands down when the player dies", function()
  step(30)
  player:hurt(100)
  step(2)
  assert.equal("watch", sniper:state())
end)
