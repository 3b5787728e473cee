local chase = require "ai.chase"
local compose = require "ai.compose"
local leash = require "ai.leash"
local scene = require "spec.scene"
local shoot = require "ai.shoot"
local stage = require "spec.ai.stage"
local target = require "ai.target"
local step = aggro.sim.step

local function dog(props)
  local actor, kind = stage.enemy(target.lookout({ found = "a", accept = leash.allows }), props)
  kind.states.a = compose.state(leash.watch({ broken = "b" }), chase.state({ lost = "b" }))
  kind.states.b = leash.go_home({ done = "main" })
  return actor
end

it("goes the long way to where one shot came from, and gives up if nobody is there", function()
  stage.floor({ stage.box(-20, 0, 4, 15, 3, 5) })
  local foe, actor = stage.target(vec3(0, 0, 15)), dog({ patience = 1, sight_range = 3 })
  actor:hurt(1, foe)
  step(2)
  foe:teleport(vec3(-19, 0, -19))
  stage.visits(actor, { vec3(0, 0, 15) }, 1200)
  stage.until_state(actor, "b", 120)
end)

it("turns back when it is shot on its way home", function()
  stage.floor()
  local foe, actor = stage.target(vec3(0, 0, 19)), dog()
  step()
  actor:teleport(vec3(0, 0, 8))
  actor:go("b")
  step(30)
  actor:hurt(1, foe)
  step(400)
  assert.is_true(actor:distance_to(foe) < 1.5)
end)

it("can be outrun again once it has caught up", function()
  stage.floor()
  local foe, actor = stage.target(vec3(0, 0, 12)), dog()
  actor:hurt(1, foe)
  step(200)
  foe:teleport(vec3(0, 0, 19))
  stage.until_state(actor, "b", 2)
end)

it("answers one whose foe it is, but not a friend of another team", function()
  stage.floor()
  local actor = dog()
  actor:hurt(1, (scene.actor(vec3(5, 0, 0), { team = "ally", health = 1 })))
  step(3)
  assert.equal("main", actor:state())
  actor:hurt(1, (scene.actor(vec3(9, 0, 0), { team = "ally", health = 1, senses = { "enemy" } })))
  stage.until_state(actor, "a", 3)
end)

it("returns fire from beyond its sight, until the attacker moves", function()
  stage.floor()
  local foe = stage.target(vec3(0, 0, -15))
  local turret = stage.enemy(shoot.state(), { movement = "none", sight_range = 5 })
  turret:hurt(1, foe)
  step(100)
  assert.equal(95, foe:health())
  foe:teleport(vec3(5, 0, -15))
  step(200)
  assert.equal(1, turret.data.shots)
end)
