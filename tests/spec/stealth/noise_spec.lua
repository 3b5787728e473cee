local scene = require "spec.scene"

local box, world = scene.box, aggro.world

local listener = aggro.actor("listener", {
  movement = "none",
  solid = false,
  hearing_range = 100,
  hearing_through_walls = false,
})
function listener.on.heard(self, event)
  self.data.heard = event
end
aggro.actor("slab", { movement = "none", blocks_nav = true, box = vec3(2, 3, 0.2) })

local function hear(place, position, radius, props, options)
  local actor = world.spawn("listener", place, props)
  world.noise(position, radius, nil, options)
  aggro.sim.step()
  local event = actor.data.heard
  actor:remove()
  return event
end

local function near(expected, point, within)
  assert.is_true((expected - point):length() <= within, tostring(point))
end

local SOUTH, NORTH = vec3(0, 0, -3), vec3(0, 0, 3)

local function wall(height, thickness)
  return box(-20, 0, -thickness / 2, 20, height, thickness / 2)
end

-- The doorway is 2 m wide, and centred on x.
local function doorway(x)
  scene.floor({ box(-20, 0, -0.15, x - 1, 3, 0.15), box(x + 1, 0, -0.15, 20, 3, 0.15) })
end

it("tells one who hears through walls the kind, the loudness and the place", function()
  scene.floor({ wall(3, 2) })
  local event = hear(NORTH, SOUTH, 8, { hearing_through_walls = true }, { kind = "step" })
  assert.same({ "step", 0.25, SOUTH }, { event.kind, event.loudness, event.from })
  event = hear(NORTH, SOUTH, math.huge, { hearing_through_walls = "a mod's", hearing_range = 12 })
  assert.same({ nil, 0.5 }, { event.kind, event.loudness })
end)

it("is the same for both kinds of hearer in the open", function()
  scene.floor()
  local event = hear(NORTH, SOUTH, 8)
  assert.same({ 0.25, SOUTH }, { event.loudness, event.from })
  assert.equal(0, hear(NORTH, SOUTH, 6).loudness)
  assert.equal(1, hear(NORTH, NORTH, 0).loudness)
end)

it("is muffled by any solid fixed box that fills the doorway", function()
  doorway(0)
  local open = hear(NORTH, SOUTH, 20).loudness
  local plug = world.spawn("slab", vec3(), { blocks_nav = false })
  assert.is_true(hear(NORTH, SOUTH, 20).loudness < open / 2)
  plug:set("solid", false)
  assert.equal(open, hear(NORTH, SOUTH, 20).loudness)
end)

it("goes round by a doorway, as far as its radius lasts", function()
  doorway(8)
  local event = hear(NORTH, SOUTH, 20)
  near(vec3(7, 0, 0), event.from, 0.5)
  assert.equal(SOUTH, event.position)
  assert.near(1 - 15.5 / 20, event.loudness, 0.03)
  assert.is_nil(hear(NORTH, SOUTH, 14))
  assert.is_nil(hear(NORTH, SOUTH, 20, { hearing_range = 14 }))
end)

it("comes from the last of several openings", function()
  scene.floor({ box(-20, 0, -1.2, 4, 3, -1), box(-4, 0, 1, 20, 3, 1.2) })
  near(vec3(-4, 0, 1.2), hear(NORTH, SOUTH, 25).from, 0.5)
end)

it("loses half its radius at a shut door, and nothing at an open one", function()
  for _, x in ipairs({ 0, 4 }) do
    doorway(x)
    local open = hear(NORTH, SOUTH, 24).loudness
    local door = world.spawn("slab", vec3(x, 0, 0))
    local event = hear(NORTH, SOUTH, 24)
    assert.near(0.5 * (1 - 2 * (1 - open)), event.loudness, 0.01)
    near(door:position(), event.from, 1.1)
    assert.is_nil(hear(NORTH, SOUTH, 11))
    door:set("yaw", 90)
    door:teleport(vec3(x - 0.9, 0, 1.1))
    assert.near(open, hear(NORTH, SOUTH, 24).loudness, 0.01)
  end
end)

it("is muffled by the door piece, sliding or hinged, until it has opened", function()
  for _, hinge in ipairs({ false, "left", "right" }) do
    doorway(4)
    local open = hear(NORTH, SOUTH, 16).loudness
    local props = { box = vec3(2, 3, 0.2), hinge = hinge or nil, closes_after = false }
    local door = world.spawn("base:door", vec3(4, 0, 0), props)
    assert.is_nil(hear(NORTH, SOUTH, 16))
    door:send(door, "open")
    scene.until_state(door, "open", 100)
    aggro.sim.step(2)
    assert.equal(open, hear(NORTH, SOUTH, 16).loudness)
  end
end)

it("counts double doors once, and two doors in a row twice", function()
  doorway(0)
  for x = -0.5, 0.5 do
    world.spawn("slab", vec3(x, 0, 0), { box = vec3(1, 3, 0.2) })
  end
  assert.near(0.25, hear(NORTH, SOUTH, 24).loudness, 0.01)
  scene.floor({ box(-20, 0, -2, -1, 3, 2), box(1, 0, -2, 20, 3, 2) })
  world.spawn("slab", vec3(0, 0, -1.5))
  world.spawn("slab", vec3(0, 0, 1.5))
  assert.near(0.125, hear(NORTH, SOUTH, 48).loudness, 0.01)
end)

it("lets both sides hear the door itself, and goes round a crate", function()
  doorway(0)
  world.spawn("slab", vec3(0, 0, 0))
  assert.equal(0.25, hear(NORTH, vec3(0, 0, 0), 4).loudness)
  scene.floor()
  world.spawn("slab", vec3(0, 0, 0), { box = vec3(2, 2, 2) })
  assert.equal(0.25, hear(NORTH, SOUTH, 8).loudness)
end)

it("is heard faintly through a thin wall if it is loud, and not through a thick one", function()
  scene.floor({ wall(3, 0.2) })
  assert.is_nil(hear(NORTH, SOUTH, 20))
  local event = hear(NORTH, SOUTH, 40)
  assert.is_true(event.loudness > 0 and event.loudness < 0.25)
  near(vec3(0, 0, 0.3), event.from, 0.3)
  scene.floor({ wall(3, 3) })
  assert.is_nil(hear(NORTH, SOUTH, 40))
end)

it("crosses what feet do not: a low wall, a pit and a window", function()
  scene.floor({ wall(1.7, 0.4) })
  assert.near(0.4, hear(NORTH, SOUTH, 10).loudness, 0.03)
  local sides = { box(-20, -9, -20, 20, 0, -2), box(-20, -9, 2, 20, 0, 20) }
  world.load({ boxes = { sides[1], sides[2], box(-2, 0, -2.4, 2, 3, -2.2) } })
  near(vec3(2, 0, -2.2), hear(NORTH + vec3(1, 0, 0), SOUTH, 12).from, 0.5)
  scene.floor({
    box(-20, 0, -0.2, 3, 4, 0.2),
    box(4, 0, -0.2, 20, 4, 0.2),
    box(3, 0, -0.2, 4, 1.3, 0.2),
    box(3, 2.2, -0.2, 4, 4, 0.2),
  })
  near(vec3(3.5, 1.3, 0), hear(NORTH, SOUTH, 12).from, 0.7)
end)

it("goes up to a balcony and down from it, by its edge", function()
  scene.floor({ box(-20, 0, 0, 20, 4, 20) })
  local up = vec3(0, 4, 6)
  near(vec3(0, 4, 0), hear(up, SOUTH, 14).from, 0.5)
  near(vec3(0, 4, 0), hear(SOUTH, up, 14).from, 0.5)
end)

it("finds the stairwell between two floors", function()
  scene.floor({ box(-20, 3, -20, 6, 3.3, 20), box(8, 3, -20, 20, 3.3, 20) })
  near(vec3(6, 3.3, 0), hear(vec3(0, 3.3, 0), vec3(0, 0, 0), 16).from, 0.5)
  assert.is_nil(hear(vec3(0, 3.3, 0), vec3(0, 0, 0), 10))
end)

it("is heard on the side of the wall that a shot hit, and from a flyer", function()
  doorway(15)
  local hit = aggro.physics.raycast(vec3(0, 2, -3), vec3(0, 2, 3)).position
  assert.is_table(hear(SOUTH, hit, 8))
  assert.is_nil(hear(NORTH, hit, 8))
  near(vec3(14, 0, 0), hear(vec3(10, 0, 3), hit, 25).from, 2.1)
  assert.equal(vec3(0, 9, -3), hear(NORTH, vec3(0, 9, -3), 12).from)
  near(vec3(14, 0, 0), hear(vec3(10, 1, 3), vec3(10, 0, -3), 20, { movement = "fly" }).from, 0.5)
end)

it("agrees with the navmesh about how far it is through a maze", function()
  local walls = {}
  for i = 1, 90 do
    local x, z = 4 * math.random(-4, 4), 4 * math.random(-4, 4)
    walls[i] = i % 2 == 0 and box(x - 0.2, 0, z - 0.2, x + 4.2, 3, z + 0.2)
      or box(x - 0.2, 0, z - 0.2, x + 0.2, 3, z + 4.2)
  end
  scene.floor(walls)
  local function room()
    return vec3(4 * math.random(-4, 3) + 2, 0, 4 * math.random(-4, 3) + 2)
  end
  local compared = 0
  for _ = 1, 100 do
    local from, to = room(), room()
    local walk = aggro.nav.distance(from, to, { radius = 0.2 })
    if walk and walk < 55 then
      local length = 80 * (1 - hear(to, from, 80).loudness)
      assert.is_true(length <= walk + 1 and length >= 0.75 * walk, length .. " for " .. walk)
      compared = compared + 1
    end
  end
  assert.is_true(compared > 40)
end)

it("gives the same, whatever has been baked or heard before, to a crowd among pillars", function()
  local pillars, places = {}, {}
  for i = 1, 150 do
    local x, z = math.random(-18, 17), math.random(-18, 17)
    pillars[i] = box(x, 0, z, x + 0.5, 3 * math.random(), z + 0.5)
    places[i % 60 + 1] = vec3(x + 0.75, 0, z + 0.75)
  end
  local function story(prepare)
    scene.floor(pillars)
    prepare()
    local hearers, heard = {}, {}
    for i, place in ipairs(places) do
      hearers[i] = world.spawn("listener", place)
    end
    world.noise(vec3(0.75, 0, 0.75), 40)
    aggro.sim.step()
    for i, hearer in ipairs(hearers) do
      heard[i] = { hearer.data.heard.loudness, hearer.data.heard.from }
      local straight = hearer:distance_to(vec3(0.75, 0, 0.75))
      assert.near(straight, 40 * (1 - heard[i][1]), 1 + straight / 10)
    end
    return heard
  end
  local fresh = story(function() end)
  local used = story(function()
    aggro.nav.distance(NORTH, SOUTH, { radius = 1 })
    for _, place in ipairs(places) do
      hear(place, -place, 60)
    end
  end)
  assert.same(fresh, used)
end)

it("refuses wrong options", function()
  scene.floor()
  for options, message in pairs({
    [{ knd = "x" }] = "knd",
    [{ kind = 3 }] = "kind",
    [{ kind = ("x"):rep(32) }] = "31 bytes",
  }) do
    local ok, problem = pcall(world.noise, SOUTH, 5, nil, options)
    assert.is_true(not ok and problem:find(message) ~= nil, problem)
  end
end)
