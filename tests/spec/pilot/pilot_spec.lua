local inventory = require "pieces.inventory"
local scene = require "spec.scene"

local box, world = scene.box, aggro.world
local bot = require("pilot")(aggro.sim)
local BEYOND = vec3(8, 0, 6)

local function start(boxes)
  scene.floor(boxes)
  local player = world.spawn("player", vec3(-6, 0, -6), { yaw = 135 })
  aggro.sim.step(1)
  return player
end

local function behind_a_door(props)
  local player = start({ box(-20, 0, 0, -0.7, 3, 0.4), box(0.7, 0, 0, 20, 3, 0.4) })
  return player, world.spawn("base:door", vec3(0, 0, 0.2), props)
end

describe("the pilot", function()
  it("opens a door on its way, and goes round a lamp post", function()
    local player = behind_a_door({ hinge = "left" })
    world.spawn("base:lamp", vec3(4, 0, 3.3))
    bot:go(BEYOND)
    assert.near(0, player:distance_to(BEYOND), 0.5)
  end)

  it("gets through a locked door only with its key", function()
    local player = behind_a_door({ key = "brass" })
    assert.error_matches(function()
      bot:go(BEYOND)
    end, "the pilot ran out of time at .*, trying to go to vec3%(8, 0, 6%)")
    inventory.give(player, "brass")
    bot:go(BEYOND)
    assert.near(0, player:distance_to(BEYOND), 0.5)
  end)

  it("moves at the gait that it is given, and then lets go of the keys", function()
    for gait, speed in pairs({ sneak = 1.8, walk = 4, run = 7 }) do
      local player = start()
      bot:go(vec3(-6, 0, 14), gait)
      assert.near(speed, 20 / world.time(), 0.35)
      aggro.sim.step(30)
      assert.near(0, player:velocity():length(), 0.01)
    end
    assert.error_matches(function()
      bot:go(BEYOND, "crawl")
    end, 'a gait is "sneak", "walk" or "run", not crawl')
  end)

  it("uses the nearest thing of a name, once", function()
    start()
    local far = world.spawn("base:lamp", BEYOND, { name = "lamp" })
    local near = world.spawn("base:lamp", vec3(), { name = "lamp" })
    bot:use("lamp")
    bot:wait(0.5)
    assert.same({ "out", "lit" }, { near:state(), far:state() })
    assert.error_matches(function()
      bot:use("lump")
    end, 'no actor named "lump"')
  end)

  it("rides a lift, and leaves it at the landing", function()
    local player = start({ box(-20, 0, 1.5, 20, 4, 20) })
    bot:ride(world.spawn("base:lift", vec3(), { box = vec3(3, 0.2, 3), rise = 3.8 }))
    bot:go(vec3(12, 4, 2.5))
    assert.near(4, player:position().y, 0.1)
  end)

  it("strikes once, and fights whoever attacks it, unless it runs", function()
    start()
    local dummy = scene.actor(vec3(), { team = "enemy", health = 100 })
    bot:strike(dummy)
    assert.equal(75, dummy:health())
    local stalker = world.spawn("base:stalker", vec3(5, 0, 0), { health = 40 })
    bot:wait(6)
    assert.is_false(stalker:alive())
    start()
    stalker = world.spawn("base:stalker", vec3(-4, 0, -4))
    bot:go(vec3(-6, 0, 18), "run")
    assert.equal(100, stalker:health())
  end)

  it("says where it died", function()
    start()
    world.spawn("base:hurt_zone", vec3(), { box = vec3(6, 2, 6), damage = 500 })
    assert.error_matches(function()
      bot:go(vec3(6, 0, 6))
    end, "the pilot died at vec3")
  end)
end)
