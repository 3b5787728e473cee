local melee = require "ai.melee"
local poise = require "combat.poise"
local stage = require "spec.ai.stage"
local step, events = aggro.sim.step, aggro.sim.events

local function fighter(props)
  stage.floor()
  local foe = stage.target(vec3(0, 0, 1))
  props.health = 10000
  local actor, kind = stage.enemy(melee.state({ done = "a", again = true }), props, foe)
  kind.on.hurt = poise.handler({ broken = "stagger" })
  kind.states.stagger = poise.stagger({ done = "main" })
  return actor, foe
end

describe("poise", function()
  it("holds until it is worn away, and the stagger then cancels a blow", function()
    local actor, foe = fighter({})
    actor:hurt(20)
    step(10)
    assert.same({ "main", 10 }, { actor:state(), poise.left(actor) })
    actor:hurt(1, nil, { poise = 10 })
    step(55)
    assert.same({ "stagger", 100 }, { actor:state(), foe:health() })
    stage.until_state(actor, "main", 10)
  end)

  it("comes back after a rest", function()
    local actor = fighter({ damage = 0 })
    actor:hurt(20)
    step(121)
    assert.near(10, poise.left(actor), 0.01)
    step(60)
    assert.near(20, poise.left(actor), 0.01)
    step(600)
    assert.equal(30, poise.left(actor))
  end)

  it("lets an actor that is hit on every tick go on fighting", function()
    local actor, foe = fighter({ damage = 1 })
    for _ = 1, 700 do
      actor:hurt(1, foe, { poise = math.huge })
      step(1)
    end
    assert.same({ 3, 91 }, { #events("staggered"), foe:health() })
  end)

  it("flinches at a light hit, but not again at once", function()
    local props =
      { model = "base:models/knight.glb", clips = { hit = "hit" }, flinch_layer = "chest" }
    local actor = fighter(props)
    actor:go("a")
    for _ = 1, 10 do
      actor:hurt(1)
      step(1)
    end
    local clip, seconds = actor:animation(true)
    assert.equal("hit", clip)
    assert.near(10 / 60, seconds, 0.001)
  end)
end)
