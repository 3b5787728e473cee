local alert = require "stealth.alert"
local barks = require "stealth.barks"
local distraction = require "stealth.distraction"
local inventory = require "pieces.inventory"
local stage = require "spec.ai.stage"
local watch = require "spec.stealth.watch"

local box, sim, world = watch.box, aggro.sim, aggro.world
local HERE = vec3(0, 0, 0)

local function count_in(guards, state)
  local count = 0
  for _, guard in ipairs(guards) do
    count = count + (guard:state() == state and 1 or 0)
  end
  return count
end

describe("a lamp", function()
  it("is lit again by one of the guards who see it go out", function()
    watch.level(nil, true)
    local lamp = world.spawn("base:lamp", vec3(0, 0, -6))
    local guards = { watch.guard(HERE), watch.guard(vec3(3, 0, 0)) }
    watch.intruder(vec3(0, 0, -19)):send(lamp, "off")
    watch.seconds(1)
    assert.same({ 1, "out" }, { count_in(guards, "lamp"), lamp:state() })
    watch.until_state(lamp, "lit", 600)
    assert.is_true(guards[1]:distance_to(lamp) < 1.5)
  end)

  it("is not missed through a wall, until the guard comes upon it", function()
    watch.level({ box(-5, 0, 2, 5, 3, 2.5) }, true)
    local lamp, guard = world.spawn("base:lamp", vec3(0, 0, 5)), watch.guard(HERE)
    world.spawn("base:lamp", vec3(2, 0, 1), { lit = false })
    guard:send(lamp, "off")
    watch.seconds(2)
    assert.equal("patrol", guard:state())
    guard:set("waypoints", { vec3(-7, 0, 0), vec3(-7, 0, 5), vec3(-3, 0, 5) })
    watch.until_state(lamp, "lit", 1800)
  end)

  it("is looked at once if it is broken", function()
    watch.level(nil, true)
    local lamp, guard = world.spawn("base:lamp", vec3(0, 0, 6)), watch.guard(HERE)
    sim.step()
    lamp:hurt(5)
    watch.until_state(guard, "investigate", 600)
    watch.until_state(guard, "patrol", 600)
    watch.seconds(10)
    assert.is_true(guard:state() == "patrol" and guard:state_time() > 9)
  end)
end)

describe("a body", function()
  it("is found once, and sets the squad searching", function()
    watch.level()
    local finder, other = watch.guard(HERE), watch.guard(vec3(0, 0, -12), { yaw = 180 })
    local victim = watch.guard(vec3(0, 0, 10))
    victim:hurt(1000)
    watch.until_state(other, "search", 500)
    assert.is_true(finder:distance_to(victim) < 2)
    watch.until_state(finder, "patrol", 1800)
    watch.seconds(15)
    assert.same({ 1, 2 }, { #sim.events("body_found"), count_in({ finder, other }, "patrol") })
  end)

  it("stays hidden in the dark", function()
    watch.level(nil, true)
    local guard = watch.guard(HERE)
    watch.guard(vec3(0, 0, 10)):hurt(1000)
    watch.seconds(2)
    assert.equal("patrol", guard:state())
    world.spawn("base:lamp", vec3(1, 0, 10))
    watch.until_state(guard, "body", 30)
  end)
end)

describe("the alarm", function()
  local function sealed_room()
    watch.level({ box(-20, 0, -6, 20, 3, -5) })
    return watch.guard(HERE, { target = "gong" }),
      watch.guard(vec3(-12, 0, -2), { yaw = 180 }),
      watch.guard(vec3(0, 0, -12)),
      watch.intruder(vec3(0, 0, 8))
  end

  it("is shouted to those in earshot, and sent to the guard's target", function()
    local guard, near, walled, foe = sealed_room()
    local gong = world.spawn("base:switch", vec3(15, 0, 15), { name = "gong" })
    watch.until_state(guard, "chase", 400)
    sim.step(3)
    assert.same({ "chase", "patrol", "on" }, { near:state(), walled:state(), gong:state() })
    assert.equal(foe, near.data.target)
    watch.seconds(5)
    assert.is_true(foe:health() < 1000)
  end)

  it("is not raised by a guard who is silenced in time", function()
    local guard, near = sealed_room()
    watch.until_state(guard, "alarm", 400)
    watch.seconds(0.9)
    guard:hurt(1000)
    watch.seconds(1)
    assert.same({ "patrol", 0 }, { near:state(), #sim.events("alarm") })
  end)

  it("is rung at a switch, which those behind walls hear too", function()
    local guard, _, walled = sealed_room()
    local switch = world.spawn("base:switch", vec3(10, 0, -4.7), { tags = { "alarm" } })
    watch.until_state(switch, "on", 700)
    assert.is_true(guard:distance_to(switch) < 1.5)
    assert.equal("alarmed", alert.level(walled))
  end)

  it("can be wired to a trigger", function()
    watch.level()
    local guard = watch.guard(HERE, { name = "watch" })
    world.spawn(
      "base:trigger",
      vec3(0, 0, -15),
      { box = vec3(2, 2, 2), target = "watch", event = "alarm" }
    )
    watch.intruder(vec3(0, 0, -15))
    watch.until_state(guard, "chase", 10)
  end)
end)

it("divides a search, so that no two go to one place, and then gives up", function()
  watch.level({ box(-6, 0, 3, 6, 3, 3.5), box(3, 0, -8, 3.5, 3, 0) })
  local guards, visits = {}, {}
  for i = 1, 4 do
    guards[i] = watch.guard(vec3(i - 4, 0, -3))
  end
  world.noise(HERE, 25, nil, { kind = "shot" })
  sim.step(3)
  assert.equal(4, count_in(guards, "search"))
  assert(sim.step_until(function()
    for _, guard in ipairs(guards) do
      local look = guard.state_data.search
      local key = look and look.arrived and guard:id() .. " " .. look.arrived
      if key and not visits[key] then visits[key] = guard:position() end
    end
    return count_in(guards, "patrol") == 4
  end, 1600))
  local count, behind = 0, 0
  for key, place in pairs(visits) do
    count, behind = count + 1, behind + (place.z > 3.5 and 1 or 0)
    for other_key, other in pairs(visits) do
      assert.is_true(key == other_key or (place - other):length() > 2.5)
    end
  end
  assert.is_true(count >= 12 and behind >= 3, count .. " places, " .. behind .. " behind the wall")
end)

it("chases, loses and searches for one who gets away, and shoots if it has bullets", function()
  watch.level()
  local guard, foe = watch.guard(HERE, { bullet_damage = 5 }), watch.intruder(vec3(0, 0, 9))
  watch.until_state(guard, "shoot", 400)
  watch.seconds(2)
  assert.is_true(foe:health() < 1000)
  foe:teleport(vec3(-19, 0, -19))
  watch.until_state(guard, "search", 400)
  assert.same({ "searching", nil }, { alert.level(guard), guard.data.target })
  assert.is_true(alert.meter(guard) <= 0.4)
end)

it("rations barks across a squad, and takes its lines in turn", function()
  watch.level()
  local lines = { hello = { "One", "Two" }, help = { text = "Help", sound = "sounds/clang.wav" } }
  local a, b = watch.guard(HERE, { barks = lines }), watch.guard(vec3(5, 0, 0), { barks = lines })
  local stranger = watch.guard(vec3(-5, 0, 0), { barks = { hello = "Hm" }, squad = "east" })
  assert.is_true(barks.say(a, "hello"))
  assert.is_false(barks.say(b, "hello", true) or barks.say(b, "help") or barks.say(b, "none"))
  assert.is_true(barks.say(b, "help", true) and barks.say(stranger, "hello"))
  assert.equal("sounds/clang.wav", sim.sounds()[1].name)
  watch.seconds(9)
  assert.is_false(barks.say(b, "hello"))
  watch.seconds(1.1)
  assert.is_true(barks.say(b, "hello"))
  local said = watch.lines()
  assert.same({ "Help", "Hm", true }, { said[2], said[3], said[1] ~= said[4] })
end)

it("takes four times the damage while it is unaware", function()
  watch.level()
  local guard, foe = watch.guard(HERE), watch.intruder(vec3(0, 0, -1))
  sim.step()
  assert.equal(20, guard:hurt(5, foe))
  sim.step()
  assert.is_true(sim.events("hurt")[1].ambush)
  assert.equal(5, guard:hurt(5, foe))
end)

it("is drawn away by a thrown stone", function()
  watch.level({ box(8, 0, -20, 9, 5, 20) })
  local guard, foe = watch.guard(HERE), watch.intruder(vec3(0, 0, -5), { throw_item = "stone" })
  inventory.give(foe, "stone", 1)
  local stone = assert(distraction.throw(foe, vec3(1, 0.4, 0.5)))
  assert.same({ nil, "too soon" }, { distraction.throw(foe, vec3(1, 0, 0)) })
  watch.until_state(stone, "lying", 100)
  local landed = stone:position()
  assert.is_true(landed.x > 7.8 and landed.x < 8 and landed.y == 0)
  foe:teleport(vec3(-19, 0, -19))
  stage.visits(guard, { landed - vec3(0.5, 0, 0) }, 500)
  assert.same({ nil, "nothing to throw" }, { distraction.throw(foe, vec3(1, 0, 0)) })
end)
