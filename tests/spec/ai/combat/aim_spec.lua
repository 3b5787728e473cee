-- Shooters aim, spare their allies, and move to get a clear shot.
local compose = require "ai.compose"
local distance = require "ai.distance"
local scene = require "spec.scene"
local shoot = require "ai.shoot"
local stage = require "spec.ai.stage"
local step, spawn = aggro.sim.step, aggro.world.spawn

local SHOOTERS = {
  ["a robot"] = function(position)
    return spawn("robot", position)
  end,
  ["a shooter"] = function(position, foe)
    return stage.enemy(shoot.state(), { bullet_damage = 1, eye = 1.4 }, foe, position)
  end,
  ["a lobber"] = function(position, foe)
    local props = { bullet_damage = 1, bullet_speed = 12, bullet_gravity = 9.81 }
    return stage.enemy(shoot.state(), props, foe, position)
  end,
  ["one that keeps its distance"] = function(position, foe)
    local state = compose.state(shoot.state(), distance.keep({ keep_near = 2, keep_far = 9 }))
    return stage.enemy(state, { bullet_damage = 1, eye = 1.4 }, foe, position)
  end,
}

-- Of twelve seconds' shots, most are fired, and all of those hit.
local function expect_only_hits(foe)
  step(720)
  assert.is_true(foe:health() <= 94)
  assert.equal(100 - foe:health(), #aggro.sim.events("hit"))
end

for name, shooter in pairs(SHOOTERS) do
  describe(name, function()
    it("hits a foe above it, below it, or of another size", function()
      local top, foot = vec3(0, 3, 0.4), vec3(0, 0, -3)
      for _, case in ipairs({ { foot, top }, { top, foot }, { foot, vec3(3, 0, -3), 0.3 } }) do
        stage.floor({ stage.box(-3, 0, 0, 3, 3, 5) })
        local foe = stage.target(case[2])
        foe:set("height", case[3])
        shooter(case[1], foe)
        expect_only_hits(foe)
      end
    end)

    it("gets a shot past a low wall or a low prop, even with its barrel through that", function()
      for _, gap in ipairs({ 0.45, 1.2 }) do
        stage.floor({ stage.box(-2, 0, 0, 2, 1.33, 0.05) })
        local foe = stage.target(vec3(0, 0, 3))
        shooter(vec3(0, 0, -gap), foe)
        expect_only_hits(foe)
      end
      stage.floor()
      scene.actor(vec3(0, 0, 0), { movement = "none", box = vec3(3, 1.33, 0.3) })
      local foe = stage.target(vec3(0, 0, 3))
      shooter(vec3(0, 0, -1), foe)
      expect_only_hits(foe)
    end)

    it("steps round an ally of any size who comes between", function()
      for _, size in ipairs({ { 0.2, 1.4 }, { 0.7, 1.5 }, { 0.4, 1.8 }, { 1.2, 4 } }) do
        stage.floor()
        local foe = stage.target(vec3(0, 0, 4.6))
        shooter(vec3(0, 0, 0), foe)
        step(10)
        local props = { movement = "none", radius = size[1], height = size[2] }
        stage.enemy({}, props, nil, vec3(0, 0, 2.3))
        expect_only_hits(foe)
      end
    end)
  end)
end

it("holds its ground if it is told to, and a flyer rises over its cover", function()
  local function moved(props)
    stage.floor({ stage.box(-19, 0, 1, 19, 1.5, 1.3) })
    props.model, props.muzzles = "models/robot.glb", { "muzzle_left" }
    local foe = stage.target(vec3(0, 0, 4))
    local actor = stage.enemy(shoot.state(), props, foe)
    step(300)
    return actor:position(), foe:health() < 100
  end
  assert.same({ vec3(0, 0, 0), false }, { moved({ hold_ground = true }) })
  local place, hit = moved({ movement = "fly" })
  assert.is_true(place.y > 0.5 and hit)
end)

it("refuses a single shot at an ally, at one about to cross, or into its own cover", function()
  stage.floor({ stage.box(1, 0, -1, 1.2, 3, 1) })
  local actor = stage.enemy({}, { bullet_speed = 5 })
  local ally = stage.enemy({}, { acceleration = 1000 }, nil, vec3(0, 0, 5))
  assert.is_false(shoot.fire(actor, vec3(0, 1, 9)))
  assert.is_false(shoot.fire(actor, vec3(9, 1, 0)))
  assert.is_true(shoot.fire(actor, vec3(0, 1, 9), { bullet_damage = 0 }))
  ally:teleport(vec3(-2, 0, 5))
  assert.is_true(shoot.fire(actor, vec3(0, 1, 9)))
  ally:move(vec3(1, 0, 0))
  step(2)
  assert.is_false(shoot.fire(actor, vec3(0, 1, 9)))
end)

it("tilts a shot that has no point to its foe's height", function()
  stage.floor({ stage.box(-3, 0, 4, 3, 3, 8) })
  local foe, actor = stage.target(vec3(0, 3, 4.4)), stage.enemy({})
  step(2)
  shoot.fire(actor)
  step(20)
  assert.equal(95, foe:health())
end)

it("tilts a robot's guns", function()
  stage.floor({ stage.box(-3, 0, 2, 3, 2.5, 8) })
  local robot = spawn("robot", vec3(0, 0, 0))
  stage.target(vec3(0, 2.5, 2.5))
  step(50)
  local barrel = robot:socket("muzzle_left") - robot:socket("gun_left")
  assert.near(45, math.deg(math.atan(barrel.y, barrel.z)), 10)
end)

it("spares an ally who steps into a shot", function()
  stage.floor()
  local foe, actor = stage.target(vec3(0, 0, 9)), stage.enemy({}, { bullet_speed = 5 })
  shoot.fire(actor, shoot.aim(actor, foe))
  local ally = stage.enemy({}, nil, nil, vec3(0, 0, 5))
  step(120)
  assert.same({ 95, 100 }, { foe:health(), ally:health() })
end)

it("shoots one of its own team that it has taken as its target", function()
  stage.floor()
  local rival = stage.enemy({}, nil, nil, vec3(0, 0, 5))
  stage.enemy(shoot.state(), nil, rival)
  step(90)
  assert.equal(95, rival:health())
end)
