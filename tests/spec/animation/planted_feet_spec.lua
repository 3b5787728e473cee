local puppet = require "spec.animation.puppet"
local scene = require "spec.scene"
local step = aggro.sim.step

local FEET = { "foot_left", "foot_right" }

local function spawn(model, position, props)
  props = props or {}
  props.model = "base:models/" .. model .. ".glb"
  if props.plant_feet == nil then props.plant_feet = true end
  local actor = scene.actor(position, props)
  step(10)
  return actor
end

local function clearance(actor, foot)
  local ankle = actor:socket(foot)
  local options = { actors = "obstacles", ignore = actor }
  return ankle.y
    - aggro.physics.raycast(ankle + vec3(0, 1, 0), ankle - vec3(0, 2, 0), options).position.y
end

describe("planted feet", function()
  local ankle
  before_each(function()
    -- A slope of 1 in 2 and a flight of stairs, which both rise along +Z; and a kerb.
    local level = { scene.box(10, 0, -5, 15, 0.25, 5) }
    level.ramps = { { from = vec3(-10, 0, 0), to = vec3(-10, 4, 8), width = 6 } }
    for i = 1, 12 do
      table.insert(level, scene.box(2, 0, 0.35 * i, 6, 0.18 * i, 8))
    end
    scene.floor(level)
    ankle = spawn("knight", vec3(0, 0, -10), { plant_feet = false }):socket(FEET[1]).y
  end)

  it("stand one on a kerb and one below it, only once the prop is true", function()
    local actor = spawn("knight", vec3(10.02, 0.25, 0), { plant_feet = { "a mod's own" } })
    assert.near(ankle + 0.25, clearance(actor, "foot_right"), 1e-3)
    actor:set("plant_feet", true)
    for _, foot in ipairs(FEET) do
      assert.near(ankle, clearance(actor, foot), 2e-3)
    end
  end)

  it("stand on a solid box", function()
    scene.actor(vec3(0, 0, 0), { box = vec3(2, 0.3, 2), movement = "none" })
    local actor = spawn("knight", vec3(0.98, 0.3, 0), { movement = "character" })
    assert.near(ankle + 0.3, actor:socket("foot_right").y, 2e-3)
    assert.near(ankle, actor:socket("foot_left").y, 2e-3)
  end)

  it("lie along a slope", function()
    local actor = spawn("knight", vec3(-10, 2, 4), { yaw = 90, scale = 1.5 })
    local level = spawn("knight", vec3(0, 0, -5), { yaw = 90 })
    for _, foot in ipairs(FEET) do
      assert.near(1.5 * ankle * math.sqrt(1.25), clearance(actor, foot), 5e-3)
      local up, was = select(2, actor:socket_axes(foot)), select(2, level:socket_axes(foot))
      assert.near(math.deg(math.atan(0.5)), puppet.angle(up, was), 1)
    end
  end)

  it("pitch a body that has four legs", function()
    local wolf = spawn("wolf", vec3(-10, 2, 4))
    assert.near(math.deg(math.atan(0.5)), puppet.angle(wolf:socket_axes("body"), vec3(0, 0, 1)), 1)
    assert.near(clearance(wolf, "foot1_left"), clearance(wolf, "foot2_right"), 5e-3)
  end)

  it("roll only a body whose legs sprawl", function()
    for model, roll in pairs({ wolf = 0, scorpion = math.deg(math.atan(0.5)) }) do
      local actor = spawn(model, vec3(-10, 2, 4), { yaw = 90, solid = false })
      assert.near(roll, puppet.angle(select(2, actor:socket_axes("body")), vec3(0, 1, 0)), 1)
    end
  end)

  it("take the jolts out of a flight of stairs", function()
    local jolts = {}
    for i, planted in ipairs({ false, true }) do
      local actor = spawn("knight", vec3(2 + 1.3 * i, 0, -1), { plant_feet = planted })
      actor:play("walk")
      actor:move(vec3(0, 0, 1), 1.3)
      jolts[i] = puppet.largest_step(200, function()
        return vec3(0, actor:socket("head").y, 0)
      end)
      assert.is_true(actor:position().y > 1.5)
    end
    assert.near(0.18, jolts[1], 0.02)
    assert.near(0, jolts[2], 0.07)
  end)

  it("change nothing on a level floor, or in the air", function()
    for _, position in ipairs({ vec3(0, 0, -5), vec3(-10, 4, 4) }) do
      local planted = spawn("knight", position, { movement = "none" })
      local plain = spawn("knight", position, { movement = "none", plant_feet = false })
      planted:play("run")
      plain:play("run")
      step(20)
      assert.equal(plain:socket(FEET[1]), planted:socket(FEET[1]))
    end
  end)
end)
