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

  it("does not wait for one who has given up", function()
    stalker:set("sight_range", 0.01)
    stalker:set("speed", 0.01)
    stalker:set("chase_speed", 0.01)
    step(9 * 60)
    assert.equal("off", flag:state())
    step(2 * 60)
    assert.equal(player, stalker.data.target)
    assert.equal("on", flag:state())
  end)

  it("does not save a player who dies first", function()
    player:hurt(1000)
    stalker:hurt(1000)
    step(120)
    assert.same({}, aggro.sim.sent("base:checkpoint"))
  end)
end)
