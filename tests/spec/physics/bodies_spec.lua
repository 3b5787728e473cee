local scene = require "spec.scene"
local box, world, step = scene.box, aggro.world, aggro.sim.step

aggro.actor("loose", { movement = "body", mass = 5 })
aggro.actor("fixed", { movement = "none" })
aggro.actor("runner", { movement = "character" })

local function between(low, high)
  return low + (high - low) * math.random()
end

local function centre(actor)
  local props = actor.props
  return actor:position() + actor:up() * (props.box and props.box.y or props.height) / 2
end

local SIDES = {
  box(-5.02, -0.02, -5.02, 5.02, 0, 5.02),
  box(-5.02, 10, -5.02, 5.02, 10.02, 5.02),
  box(-5.02, 0, -5.02, -5, 10, 5.02),
  box(5, 0, -5.02, 5.02, 10, 5.02),
  box(-5, 0, -5.02, 5, 10, -5),
  box(-5, 0, 5, 5, 10, 5.02),
}

-- Closed rooms, 10 m a side, whose walls are 2 cm thick.
local ROOMS = {
  ["the level"] = function()
    world.load({ boxes = SIDES })
  end,
  ["fixed actors"] = function()
    world.load({ boxes = { box(50, -1, 50, 60, 0, 60) } })
    for _, side in ipairs(SIDES) do
      local middle = (side.min + side.max) / 2
      world.spawn("fixed", vec3(middle.x, side.min.y, middle.z), { box = side.max - side.min })
    end
  end,
}

local SHAPES = {
  { "loose", box = vec3(0.02, 0.02, 0.02) },
  { "loose", box = vec3(0.8, 0.8, 0.8) },
  { "loose", box = vec3(0.2, 0.06, 0.9) },
  { "loose", box = vec3(1.5, 0.02, 1.5) },
  { "loose", radius = 0.05, height = 0.4 },
  { "runner", radius = 0.05, height = 0.2 },
  { "runner", radius = 0.4, height = 1.8 },
}

describe("a body", function()
  for name, build in pairs(ROOMS) do
    it("stays in a room of " .. name .. ", at any size and speed", function()
      build()
      local bodies = {}
      for i = 1, 6 * #SHAPES do
        local shape = SHAPES[i % #SHAPES + 1]
        local props =
          { box = shape.box, radius = shape.radius, height = shape.height, yaw = 37 * i }
        bodies[i] =
          world.spawn(shape[1], vec3(between(-3, 3), between(1, 7), between(-3, 3)), props)
      end
      for speed = 20, 200, 20 do
        for _, body in ipairs(bodies) do
          body:push(vec3(between(-1, 1), between(-1, 1), between(-1, 1)):normalized() * speed)
        end
        step(20)
      end
      for _, body in ipairs(bodies) do
        local at = centre(body)
        assert.is_true(math.max(math.abs(at.x), math.abs(at.y - 5), math.abs(at.z)) < 5)
      end
    end)
  end

  it("lies flat on a floor of small tiles, however it was thrown at it", function()
    local tiles, swords = {}, {}
    for i = 0, 1599 do
      local x, z = i % 40 * 0.3 - 6, math.floor(i / 40) * 0.3 - 6
      tiles[i + 1] = box(x, -0.01, z, x + 0.3, 0, z + 0.3)
    end
    world.load({ boxes = tiles })
    for i = 1, 20 do
      local props = { box = vec3(0.2, 0.06, 0.9), solid = false, yaw = 17 * i }
      swords[i] = world.spawn("loose", vec3(i % 5 - 2, 1 + i / 7, math.floor(i / 5) - 2), props)
      swords[i]:push(vec3(i % 3 - 1, -4 * i, 0.5))
    end
    step(600)
    for _, sword in ipairs(swords) do
      assert.near(0.03, centre(sword).y, 0.01)
    end
  end)

  it("is caught by a rail that its centre misses", function()
    scene.floor({ box(1, 30, -5, 1.05, 30.05, 5), box(-1.05, 30, -5, -1, 30.05, 5) })
    local plank = world.spawn("loose", vec3(0, 90, 0), { box = vec3(4, 0.05, 0.5) })
    step(400)
    assert.near(30.05, plank:position().y, 0.02)
  end)

  it("knocks a resting crate away, however fast it is", function()
    scene.floor()
    local crate = world.spawn("crate", vec3(0, 0, 5))
    step(200)
    world.spawn("loose", vec3(0, 0.4, 0), { box = vec3(0.1, 0.1, 0.1) }):push(vec3(0, 0, 80))
    step(30)
    assert.is_true(crate:position().z > 7)
  end)

  it("comes to rest even if it is round", function()
    scene.floor()
    local ball = world.spawn("loose", vec3(0, 0, 0), { radius = 0.3, height = 0.6 })
    ball:push(vec3(2, 0, 0))
    step(1500)
    assert.equal(vec3(0, 0, 0), ball:velocity())
    assert.is_true(ball:position().x > 2)
  end)
end)

describe("resting props", function()
  before_each(scene.floor)

  it("are pushed along in a row", function()
    local last
    for i = 1, 8 do
      last = world.spawn("crate", vec3(0, 0, 1 + 0.8 * i), { mass = 1 })
    end
    world.spawn("player", vec3(0, 0, 0))
    step(450)
    aggro.sim.input({ forward = 1 })
    step(45)
    assert.is_true(last:position().z > 8.2)
  end)

  for _, mass in ipairs({ 1, 8 }) do
    it(("of %d kg are not walked through, even when jammed against a wall"):format(mass), function()
      scene.floor({ box(-9, 0, 8.4, 9, 3, 8.5) })
      local row = {}
      for i = 1, 8 do
        row[i] = world.spawn("crate", vec3(0, 0, 1 + 0.8 * i), { mass = mass })
      end
      local player, nearest = world.spawn("player", vec3(0, 0, 0)), math.huge
      step(74)
      aggro.sim.input({ forward = 1 })
      for _ = 1, 120 do
        step()
        for _, crate in ipairs(row) do
          nearest =
            math.min(nearest, (centre(crate) - player:position() - vec3(0, 0.4, 0)):length())
        end
      end
      assert.is_true(nearest > 0.5)
    end)
  end

  it("fall when the fixed actor under them goes, moves or stops being solid", function()
    local shelves, tops = {}, {}
    for i = 1, 3 do
      shelves[i] = world.spawn("fixed", vec3(4 * i, 0, 0), { box = vec3(2, 2, 2) })
      world.spawn("crate", vec3(4 * i, 2, 0))
      tops[i] = world.spawn("crate", vec3(4 * i, 2.8, 0))
    end
    step(450)
    shelves[1]:remove()
    shelves[2]:teleport(vec3(0, 0, 9))
    shelves[3]:set("solid", false)
    step(120)
    for _, top in ipairs(tops) do
      assert.is_true(top:position().y < 1.3)
    end
  end)
end)

describe("what falls out of the level", function()
  local OUTSIDE = vec3(50, 0, 0)
  before_each(scene.floor)

  it("is removed, or dies if it has health", function()
    local crate = world.spawn("crate", OUTSIDE)
    local runner = world.spawn("runner", OUTSIDE * 2, { health = 10 })
    step(600)
    assert.same({ false, false }, { crate:exists(), runner:exists() })
    assert.equal("fall", aggro.sim.events("died")[1].kind)
  end)

  it("can be fetched back by its handler", function()
    local relic, kind = scene.actor(OUTSIDE, { movement = "body", box = vec3(1, 1, 1) })
    function kind.on.fell_out(self)
      self:teleport(vec3(0, 1, 0))
    end
    step(700)
    assert.near(vec3(0, 0, 0), relic:position(), 0.1)
  end)
end)

describe("a fight of one kill a second", function()
  it("leaves no more behind after three minutes than after one", function()
    local kinds = { "brute", "chicken", "knight", "robot", "scorpion", "stalker", "troll" }
    scene.floor()
    local function left_after(rounds)
      for i = 1, rounds * #kinds do
        local enemy = world.spawn(kinds[i % #kinds + 1], vec3(i % 9 * 3 - 12, 0, 0))
        step(30)
        enemy:hurt(1e6)
        step(30)
      end
      return { #world.actors(), #aggro.sim.decals() }
    end
    local early, late = left_after(9), left_after(18)
    assert.equal(early[1], late[1])
    assert.is_true(late[2] <= early[2])
  end)
end)
