local scene = require "spec.scene"

local step = aggro.sim.step

describe("a checkpoint with safe_range", function()
  local stalker, player, flag
  before_each(function()
    scene.floor()
    stalker, player = scene.facing("stalker", 12)
    scene.until_state(stalker, "chase", 60)
    flag = aggro.world.spawn("base:checkpoint", player:position(), { safe_range = 15 })
    step(45)
    assert.equal("off", flag:state())
  end)

  it("waits for the chase to end, and then saves once", function()
    stalker:hurt(1000)
    step(120)
    assert.equal("on", flag:state())
    assert.equal(1, #aggro.sim.sent("base:checkpoint"))
  end)

  it("does not save a player who dies first", function()
    player:hurt(1000)
    stalker:hurt(1000)
    step(120)
    assert.same({}, aggro.sim.sent("base:checkpoint"))
  end)
end)
