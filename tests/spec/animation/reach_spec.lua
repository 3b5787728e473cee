local puppet = require "spec.animation.puppet"
local scene = require "spec.scene"
local step = aggro.sim.step

local ARM, LEG =
  { "arm_left", "forearm_left", "hand_left" }, { "leg_left", "shin_left", "foot_left" }

-- Reaches, and checks that the limb's first joint stays put and that no bone changes its length.
local function reach(actor, limb, point)
  local before = {}
  for i, node in ipairs(limb) do
    before[i] = actor:socket(node)
  end
  actor:reach(limb[#limb], point)
  step(15)
  assert.near(before[1], actor:socket(limb[1]), 1e-4)
  for i = 2, #limb do
    local bone = actor:socket(limb[i]) - actor:socket(limb[i - 1])
    assert.near((before[i] - before[i - 1]):length(), bone:length(), 1e-4)
  end
  return actor:socket(limb[#limb])
end

-- How far the middle joint is ahead of the line between the other two.
local function bend(actor, limb)
  local ends = (actor:socket(limb[1]) + actor:socket(limb[3])) / 2
  return (actor:socket(limb[2]) - ends):dot(actor:forward())
end

describe("reach", function()
  local knight
  before_each(function()
    scene.floor()
    knight = scene.actor(vec3(3, 0, 0), { model = "base:models/knight.glb", yaw = 90, scale = 2 })
  end)

  it("bends an elbow backwards and a knee forwards, to bring both ends to their places", function()
    local hip, shoulder = knight:socket(LEG[1]), knight:socket(ARM[1])
    assert.near(hip - vec3(0, 1, 0), reach(knight, LEG, hip - vec3(0, 1, 0)), 1e-3)
    assert.near(shoulder - vec3(0, 0.7, 0), reach(knight, ARM, shoulder - vec3(0, 0.7, 0)), 1e-3)
    assert.is_true(bend(knight, LEG) > 0.3)
    assert.is_true(bend(knight, ARM) < -0.2)
  end)

  it("points straight at what is out of reach, and takes what it holds along", function()
    knight:attach("spec/fixtures/stick.gltf", ARM[3])
    local shoulder, far = knight:socket(ARM[1]), vec3(15, 9, -4)
    local hand = reach(knight, ARM, far)
    assert.near(0, puppet.angle(hand - shoulder, far - shoulder), 0.1)
    assert.near(0, puppet.angle(knight:socket(ARM[2]) - shoulder, far - shoulder), 0.5)
    assert.near(hand + knight:socket_axes(ARM[3]) * 4, knight:socket("tip"), 1e-3)
  end)

  it("bends any limb the way that it is bent already, and a whole tail", function()
    local actor, limb = puppet.spawn(), { "shoulder", "elbow", "hand" }
    assert.near(vec3(0.2, 1.1, 0), reach(actor, limb, vec3(0.2, 1.1, 0)), 1e-3)
    assert.is_true(bend(actor, limb) < -0.2)
    local place = vec3(0.2, 1.5, -0.4)
    assert.near(place, reach(actor, { "tail1", "tail2", "tail3", "sting" }, place), 5e-3)
  end)

  it("holds on while the body moves, and lets go smoothly", function()
    local actor, place = puppet.spawn(), vec3(0.3, 1.3, 0.3)
    local rest = actor:socket("hand")
    actor:play("jab", { loop = false })
    actor:reach("hand", place)
    step(10)
    local function hand()
      return actor:socket("hand")
    end
    assert.near(0, puppet.largest_step(60, hand), 1e-4)
    assert.near(place, hand(), 1e-4)
    actor:reach("hand", nil)
    assert.near(0, puppet.largest_step(15, hand), 0.11)
    assert.near(rest, hand(), 1e-5)
  end)

  it("refuses a node that is not there, or that ends no limb", function()
    assert.error_matches(function()
      knight:reach("hand_lfet", vec3())
    end, 'did you mean "hand_left"')
    assert.error_matches(function()
      knight:reach("hips", vec3())
    end, 'no limb ends in "hips"')
  end)
end)
