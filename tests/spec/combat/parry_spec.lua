local melee = require "ai.melee"
local parry = require "combat.parry"
local poise = require "combat.poise"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

local function fencer(position)
  local props = { team = "player", senses = { "enemy" } }
  local actor, kind = stage.enemy(parry.watch({ threatened = "parry" }), props, nil, position)
  kind.states.parry = parry.state({ done = "main" })
  return actor
end

local function shoot(from, speed)
  local shooter = stage.enemy({}, {}, nil, from)
  local muzzle = from + vec3(0, 1, 0)
  aggro.physics.fire({
    from = muzzle,
    direction = -from,
    speed = speed,
    damage = 9,
    source = shooter,
  })
  return shooter
end

describe("a parry", function()
  before_each(function()
    stage.floor()
  end)

  local function attack(foe, from, props)
    local actor, kind = stage.enemy(melee.state({ done = "a" }), props, foe, from)
    kind.on.parried = poise.handler({ broken = "b" })
    return actor
  end

  it("turns a blow of any kind, and staggers the attacker", function()
    local actor = fencer()
    local attacker = attack(actor, vec3(0, 0, 1), { yaw = 180, damage_kind = "fire" })
    step(40)
    assert.same({ 100, "b" }, { actor:health(), attacker:state() })
  end)

  it("does not stop a blow from behind, one that is unblockable, or one that is late", function()
    for from, props in pairs({
      [-1] = {},
      [1] = { yaw = 180, attacks = { { unblockable = true } } },
      [1.1] = { yaw = 180, windup = 0.7 },
    }) do
      stage.floor()
      local actor = fencer()
      attack(actor, vec3(0, 0, from), props)
      step(50)
      assert.equal(90, actor:health())
    end
  end)

  it("sends a shot back at whoever fired it, slow or fast", function()
    for _, speed in ipairs({ 10, 60, 200 }) do
      stage.floor()
      local actor = fencer()
      step(1)
      local shooter = shoot(vec3(2, 0, 10), speed)
      step(130)
      assert.same({ 100, 91 }, { actor:health(), shooter:health() })
      assert.equal(actor, aggro.sim.events("hurt")[1].source)
    end
  end)

  it("cannot be repeated at once, and ignores shots from behind", function()
    local actor = fencer()
    shoot(vec3(0, 0, -8), 30)
    step(60)
    assert.equal(91, actor:health())
    shoot(vec3(0, 0, 8), 30)
    step(90)
    shoot(vec3(2, 0, 8), 30)
    step(30)
    assert.equal(82, actor:health())
  end)
end)
