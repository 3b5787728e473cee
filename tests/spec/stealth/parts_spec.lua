-- Each part on an enemy that has none of the others.
local alarm = require "stealth.alarm"
local ambush = require "stealth.ambush"
local bodies = require "stealth.bodies"
local compose = require "ai.compose"
local hunt = require "stealth.hunt"
local lamps = require "stealth.lamps"
local stage = require "spec.ai.stage"
local target = require "ai.target"

before_each(function()
  stage.floor()
end)

it("relights a lamp", function()
  local lamp = aggro.world.spawn("base:lantern", vec3(0, 2, 5))
  local keeper, kind = stage.enemy(lamps.notice({ noticed = "a" }))
  kind.states.a = lamps.relight({ done = "b", failed = "c" })
  keeper:send(lamp, "off")
  stage.until_state(keeper, "b", 400)
  stage.until_state(lamp, "lit", 2)
  lamp:teleport(vec3(0, 6, 8))
  keeper:send(lamp, "off")
  keeper:go("main")
  stage.until_state(keeper, "c", 400)
end)

it("finds a body, and lets another find it if it dies on the way", function()
  local first, kind = stage.enemy(bodies.notice({ seen = "a" }))
  kind.states.a, kind.states.dead = bodies.inspect({ done = "b" }), bodies.corpse()
  local body = aggro.world.spawn(kind.name, vec3(0, 0, 8))
  body:hurt(1000)
  stage.until_state(first, "a", 30)
  local second = aggro.world.spawn(kind.name, vec3(5, 0, 0))
  aggro.sim.step(30)
  assert.equal("main", second:state())
  first:remove()
  stage.until_state(second, "b", 600)
  assert.equal(body, aggro.sim.events("body_found")[1].body)
end)

it("raises and answers an alarm", function()
  local foe = stage.target(vec3(0, 0, 5))
  local idle = compose.state(target.lookout({ found = "a" }), alarm.answer({ called = "c" }))
  local _, kind = stage.enemy(idle)
  kind.states.a = alarm.raise({ done = "b" })
  local other = aggro.world.spawn(kind.name, vec3(0, 0, -10), { sight_range = 1 })
  stage.until_state(other, "c", 70)
  assert.equal(foe, target.get(other))
end)

it("searches, with nothing to go on or for a place that it cannot reach", function()
  stage.floor({ stage.box(5, 0, 5, 9, 3, 9) })
  local props = { hunt_radius = 5, hunt_time = 8 }
  stage.until_state(stage.enemy(hunt.state({ done = "a" }), props), "a", 500)
  local hunter = stage.enemy(hunt.state({ done = "a" }), props, stage.target(vec3(7, 3, 7)))
  stage.until_state(hunter, "a", 500)
  assert.is_true(hunter:state_time() < 1 and hunter:distance_to(hunter:home()) > 2)
end)

it("is ambushed only by one that it cannot see", function()
  local keeper, kind = stage.enemy({}, { sight_fov = 90 })
  kind.on.hurting = ambush.hurting
  assert.equal(20, keeper:hurt(5, stage.target(vec3(0, 0, -1))))
  assert.equal(5, keeper:hurt(5, stage.target(vec3(0, 0, 1))))
  assert.equal(5, keeper:hurt(5))
end)
