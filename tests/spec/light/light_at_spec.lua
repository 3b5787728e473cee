local night = require "spec.light.night"
local scene = require "spec.scene"
local light_at, step = aggro.world.light_at, aggro.sim.step

local BULB = { { position = vec3(0, 1, 0), range = 8 } }
local WALL = scene.box(2, 0, -30, 2.2, 3, 30)

local function torch(position, light)
  return (scene.actor(position, { light = light or { offset = vec3(0, 1, 0) } }))
end

describe("light_at", function()
  it("is 1 in the sun, even on the floor, and the ambient light in shade", function()
    scene.floor({ scene.box(-5, 3, -5, 5, 3.2, 5) })
    assert.equal(1, light_at(vec3(15, 0, 15)))
    assert.near(0.43, light_at(vec3(0, 0, 0)), 0.01)
    night.load()
    assert.equal(0, light_at(vec3(15, 0, 15)))
  end)

  it("goes by what can be seen, and not by what is in the way", function()
    local function under(roof)
      roof.min, roof.max = vec3(-5, 3, -5), vec3(5, 3.2, 5)
      night.load({ roof, sun = vec3(0, 1, 0), sunlight = "#ffffff" })
      return light_at(vec3(0, 1, 0))
    end
    assert.near(1, under({ visible = false }), 1e-5)
    assert.near(1, under({ color = "#ffffff80" }), 1e-5)
    assert.equal(0, under({ solid = false }))
    assert.equal(0, under({ glow = 1 }))
  end)

  it("has a crate's shadow, but not an actor's own", function()
    night.load({ sun = vec3(0, 1, 0), sunlight = "#ffffff" })
    local awning = scene.actor(vec3(0, 3, 0), { movement = "none", box = vec3(2, 1, 2) })
    assert.equal(0, light_at(vec3(0, 1, 0)))
    assert.near(1, light_at(awning), 1e-5)
  end)

  for name, lit in pairs({
    ["the level's light"] = function(level)
      level.lights = BULB
      night.load(level)
    end,
    ["an actor's light"] = function(level)
      night.load(level)
      torch(vec3(0, 0, 0))
    end,
  }) do
    it("fades with the distance from " .. name .. ", and stops at a wall", function()
      lit({ WALL })
      assert.near(0.70, light_at(vec3(-2, 1, 0)), 0.01)
      assert.near(0.11, light_at(vec3(-6, 1, 0)), 0.01)
      assert.equal(0, light_at(vec3(-8.1, 1, 0)))
      assert.equal(0, light_at(vec3(2.3, 1, 0)))
    end)

    it("has a shut door hide " .. name .. ", and not glass or a crate", function()
      lit({})
      local beyond = vec3(4, 0.6, 0)
      local open = light_at(beyond)
      local door = scene.actor(vec3(2, 0, 0), { movement = "none", box = vec3(0.2, 3, 2) })
      assert.equal(0, light_at(beyond))
      door:set("blocks_sight", false)
      assert.equal(open, light_at(beyond))
      door:set("blocks_sight", true)
      door:teleport(vec3(2, 0, 2))
      scene.actor(vec3(3, 0, 0), { movement = "body", box = vec3(1, 1, 1) })
      assert.equal(open, light_at(beyond))
    end)
  end

  it("comes through a sliding or a hinged door once it opens", function()
    for _, hinge in ipairs({ false, "left" }) do
      night.load({ scene.box(-30, 0, 2, -1, 3, 2.3), scene.box(1, 0, 2, 30, 3, 2.3), lights = BULB })
      local props = { box = vec3(2, 3, 0.2), hinge = hinge or nil }
      local door = aggro.world.spawn("base:door", vec3(0, 0, 2.15), props)
      step()
      assert.equal(0, light_at(vec3(0, 1, 4)))
      door:after(0.1, "open")
      scene.until_state(door, "open", 200)
      assert.near(0.375, light_at(vec3(0, 1, 4)), 0.01)
    end
  end)

  it("refuses what is not a place", function()
    night.load()
    assert.has_error(function()
      light_at("here")
    end)
  end)
end)

describe("the prop light", function()
  it("moves and turns with its actor, until it is put out or removed", function()
    night.load()
    local guard = torch(vec3(0, 0, 0), { range = 2, offset = vec3(0, 1, 3) })
    assert.near(1, light_at(vec3(0, 0.97, 3)), 1e-3)
    guard:teleport(vec3(10, 0, 0))
    guard:set("yaw", 180)
    assert.equal(0, light_at(vec3(0, 1, 3)))
    assert.near(1, light_at(vec3(10, 0.97, -3)), 1e-3)
    guard:set("light", false)
    assert.equal(0, light_at(vec3(10, 1, -3)))
    guard:set("light", { strength = 0.5, color = "#00ff00", offset = vec3(0, 0.9, 0) })
    assert.near(0.36, light_at(guard), 0.01)
    guard:remove()
    assert.equal(0, light_at(vec3(10, 1, 0)))
  end)

  it("is not pushed through a wall or a door by one who stands against it", function()
    local held_out = { offset = vec3(0, 1.4, 1) }
    night.load({ scene.box(-30, 0, 0.5, 0, 3, 0.7) })
    scene.actor(vec3(15, 0, 0.6), { movement = "none", box = vec3(30, 3, 0.2) })
    for _, x in ipairs({ -15, 15 }) do
      torch(vec3(x, 0, 0), held_out)
      assert.equal(0, light_at(vec3(x, 1, 2)))
      assert.is_true(light_at(vec3(x, 1, -1)) > 0.5)
    end
  end)

  it("is not pushed through a wall as a lantern that rides on a walker", function()
    night.load({ scene.box(-30, 0, 0.5, 30, 3, 0.7) })
    local lantern = aggro.world.spawn("base:lantern", vec3(0, 1, 1))
    assert.is_true(light_at(vec3(0, 1, 2)) > 0.5)
    lantern:set_parent((scene.actor(vec3(0, 0, 0), {})))
    step()
    assert.equal(0, light_at(vec3(0, 1, 2)))
    assert.is_true(light_at(vec3(0, 1, -1)) > 0.5)
  end)

  it("on the face of a thin wall shines from that side only", function()
    night.load({ WALL })
    scene.actor(vec3(2, 1, 0), { movement = "none", solid = false, light = { range = 8 } })
    assert.is_true(light_at(vec3(0, 1, 0)) > 0.5)
    assert.equal(0, light_at(vec3(3, 2.3, 0)))
  end)

  it("is a mod's own data if it has another shape", function()
    night.load()
    for _, own in ipairs({ true, 3, "feather", { 1, 2 }, { damage = 4 }, { range = "short" } }) do
      local actor = scene.actor(vec3(0, 0, 0), { light = own, sight_in_dark = own })
      assert.same(own, actor.props.light)
      assert.equal(0, light_at(actor))
    end
    step()
  end)
end)
