local chase = require "ai.chase"
local melee = require "ai.melee"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

local ARM, CLICK = "spec/fixtures/arm.gltf", "spec/fixtures/click.wav"

it("loops the clip of each gait", function()
  stage.floor()
  local props = { model = ARM, clips = { run = "swing", idle = "lift" } }
  local actor = stage.enemy(chase.state(), props, stage.target(vec3(0, 0, 4)))
  step(30)
  assert.equal("swing", (actor:animation()))
  step(120)
  assert.equal("lift", (actor:animation()))
end)

it("plays an attack's own clip and sounds, and lands it on the clip's marker", function()
  stage.floor()
  local foe = stage.target(vec3(0, 0, 1.2))
  local actor = stage.enemy(melee.state({ done = "a" }), {
    model = ARM,
    markers = { lift = { hit = 0.8 } },
    attacks = { { clip = "lift", sound = CLICK, hit_sound = { CLICK } } },
    sound_range = 10,
  }, foe)
  step(47)
  assert.same({ "lift", 100, 1 }, { actor:animation(), foe:health(), #aggro.sim.sounds() })
  step(3)
  assert.same({ 90, 10 }, { foe:health(), aggro.sim.sounds()[2].range })
end)
