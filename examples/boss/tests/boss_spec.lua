local step, step_until = aggro.sim.step, aggro.sim.step_until

local player, warlord
before_each(function()
  aggro.world.load("throne")
  player, warlord = aggro.world.player(), aggro.world.actors({ type = "warlord" })[1]
end)

local function imps()
  return #aggro.world.actors({ type = "imp", alive = true })
end

it("duels at first, with no imps", function()
  assert(step_until(function()
    return player:health() < 100
  end, 600))
  assert.same({ "duel", 0 }, { warlord:state(), imps() })
end)

it("then keeps its distance and summons three imps, which die with it", function()
  player:set("health", 1000)
  player:heal(1000)
  warlord:hurt(100, player)
  step(800)
  assert.same({ "summon", 3 }, { warlord:state(), imps() })
  assert.is_true(warlord:distance_to(player) > 6)
  warlord:hurt(200, player)
  step(2)
  assert.equal(0, imps())
end)

it("at last charges, and strikes twice a second", function()
  warlord:hurt(200, player)
  assert(step_until(function()
    return player:health() < 100
  end, 220))
  step(65)
  assert.same({ "rage", 70 }, { warlord:state(), player:health() })
end)

it("turns on whoever hurts it most", function()
  aggro.actor("archer", { team = "ally", health = 100, movement = "none" })
  local archer = aggro.world.spawn("archer", vec3(4, 0, 10))
  warlord:hurt(10, player)
  warlord:hurt(30, archer)
  assert(step_until(function()
    return archer:health() < 100
  end, 300))
  assert.equal(100, player:health())
end)
