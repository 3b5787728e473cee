-- Flyers among doors and props, alive and dead.
local journey = require "spec.movement.journey"
local scene = require "spec.scene"
local box, step = scene.box, aggro.sim.step

local FROM, TO, BODY = vec3(0, 1, -5), vec3(0, 1, 5), { 0.1, 0.5, 0.9 }
local SIZES = { { 0.15, 0.3 }, { 0.3, 0.6 }, { 0.4, 1.8 }, { 0.7, 0.5 } }

local function flyer(position, size, solid)
  size = size or SIZES[2]
  local props = { movement = "fly", radius = size[1], height = size[2], speed = 5, health = 1 }
  props.solid = solid
  local actor, kind = scene.actor(position, props)
  kind.states.dead = {}
  return actor
end

local function doorway(...)
  scene.floor({ box(-20, 0, -0.1, -1, 3, 0.1), box(1, 0, -0.1, 20, 3, 0.1), ... })
end

local function door(blocks_nav, position)
  return journey.prop(position or vec3(0, 0, 0), vec3(2, 3, 0.1), { blocks_nav = blocks_nav })
end

describe("a flyer", function()
  for _, size in ipairs(SIZES) do
    it(("of %g by %g m goes over a door or a prop"):format(table.unpack(size)), function()
      for _, blocks_nav in ipairs({ true, false }) do
        doorway()
        door(blocks_nav)
        journey.arrive(flyer(FROM, size, blocks_nav), TO, 300, BODY)
      end
    end)
  end

  it("plans again when a door shuts in its way", function()
    doorway()
    local bat = flyer(FROM)
    bat:move_to(TO)
    step(40)
    door(true)
    journey.arrive(bat, TO, 300, BODY)
  end)

  it("knows that a shut room is out of reach, and enters when its door opens", function()
    doorway(
      box(-4, 3, -0.1, 4, 3.2, 8),
      box(-4, 0, 7.8, 4, 3, 8),
      box(-4, 0, 0, -3.8, 3, 8),
      box(3.8, 0, 0, 4, 3, 8)
    )
    local gate, bat, corner = door(false), flyer(FROM), vec3(3, 1, 1)
    bat:move_to(corner)
    assert.equal("unreachable", journey.wait(bat, 200))
    gate:remove()
    journey.arrive(bat, corner, 400)
  end)

  it("is neither pushed nor steered through a door or a hatch", function()
    doorway()
    door(true)
    journey.prop(vec3(9, 2, 9), vec3(6, 0.05, 6))
    local pushed, diver = flyer(FROM), flyer(vec3(9, 5, 9))
    pushed:push(vec3(0, 0, 190))
    diver:move(vec3(0, -1, 0), 40)
    step(120)
    assert.is_true(pushed:position().z < 0)
    assert.near(vec3(9, 2.05, 9), diver:position(), 0.05)
  end)

  it("gets away from a door that has shut on it", function()
    doorway()
    local bat = flyer(vec3(0, 1, 0.02))
    door(true)
    bat:move_to(TO)
    scene.until_arrived({ bat }, 200)
  end)
end)

describe("a dead flyer", function()
  local function killed(position, size, solid)
    local corpse = flyer(position, size, solid)
    step()
    corpse:hurt(1)
    return corpse
  end

  for _, size in ipairs(SIZES) do
    it(("of %g by %g m lands on its feet, from any height"):format(table.unpack(size)), function()
      scene.floor({ box(-9, 2.95, -9, 9, 3, 9) })
      for _, height in ipairs({ 3.2, 8, 190 }) do
        local corpse = killed(vec3(height % 7, height, 0), size)
        journey.wait(corpse, math.ceil(60 * math.sqrt(height / 4.9)) + 20)
        assert.near(vec3(height % 7, 3, 0), corpse:position(), 0.03)
        assert.same({ true, vec3(0, 0, 0) }, { corpse:grounded(), corpse:velocity() })
        corpse:remove()
      end
    end)
  end

  it("lies on a prop until that goes, and stays put on a slope", function()
    scene.floor({ ramps = { { from = vec3(5, 0, 0), to = vec3(11, 4, 0), width = 4 } } })
    local plinth = journey.prop(vec3(0, 0, 0), vec3(2, 1, 2))
    local on_plinth, on_slope = killed(vec3(0, 4, 0)), killed(vec3(8, 9, 0), nil, false)
    step(180)
    assert.near(vec3(0, 1, 0), on_plinth:position(), 0.03)
    assert.near(vec3(8, 2, 0), on_slope:position(), 0.1)
    plinth:remove()
    step(60)
    assert.near(vec3(0, 0, 0), on_plinth:position(), 0.03)
  end)

  it("keeps its speed until it lands", function()
    scene.floor()
    local bat = flyer(vec3(-15, 5, 0))
    bat:move(vec3(1, 0, 0))
    step(60)
    local x = bat:position().x
    bat:hurt(1)
    step(120)
    assert.near(vec3(x + 5.6, 0, 0), bat:position(), 0.3)
  end)
end)
