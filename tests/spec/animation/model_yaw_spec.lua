-- A model that is turned within an actor that is turned back is where an unturned one would be.
local scene = require "spec.scene"
local sweep = require "base:combat.sweep"
local step = aggro.sim.step

local APART = vec3(10, 0, 0)

local function pair()
  local props = { model = "base:models/troll.glb", zones = true, health = 100, solid = false }
  props.animations = { "base:models/knight.glb" }
  local plain, kind = scene.actor(vec3(), props)
  return plain, aggro.world.spawn(kind.name, APART, { model_yaw = 90, yaw = -90 })
end

describe("model_yaw", function()
  before_each(function()
    scene.floor()
  end)

  it("turns the zones, in a borrowed clip", function()
    local plain, turned = pair()
    plain:play("dodge")
    turned:play("dodge")
    step(12)
    local seen = {}
    for i = 0, 149 do
      local from = vec3(i % 10 / 5 - 0.93, math.floor(i / 10) / 6 + 0.07, 5)
      local a = aggro.physics.raycast(from, from - vec3(0, 0, 10))
      local b = aggro.physics.raycast(from + APART, from + APART - vec3(0, 0, 10))
      assert.equal(a and a.zone, b and b.zone)
      if a then seen[a.zone] = true end
    end
    assert.is_true(seen.head and seen.left_leg and seen.right_arm)
  end)

  it("turns a clip's travel, and a sweep's path", function()
    local paths = {}
    for i, actor in ipairs({ pair() }) do
      actor:play("death", { loop = false, root_motion = true })
      sweep.start(actor, { from = "hand_right", to = vec3(0, 0, 1) })
      for _ = 1, 50 do
        step()
        sweep.step(actor)
      end
      paths[i] = { feet = actor:position(), edge = table.remove(actor.state_data.sweep.path) }
    end
    assert.is_true(paths[1].feet.z < -0.3)
    assert.near(paths[1].feet + APART, paths[2].feet, 0.01)
    assert.near(paths[1].edge.to + APART, paths[2].edge.to, 0.01)
  end)

  it("turns a ragdoll, and its zones", function()
    local plain, turned = pair()
    for _, actor in ipairs({ plain, turned }) do
      actor:ragdoll(true, { impulse = vec3(0, 0, -300), position = actor:socket("head") })
    end
    step(180)
    for _, actor in ipairs({ plain, turned }) do
      assert.equal("settled", actor:ragdoll_state())
      local head = actor:socket("head")
      assert.is_true(head.y < 0.8 and head.z < actor:socket("foot_left").z - 0.5)
      local foot = actor:socket("foot_left")
      assert.equal("left_leg", aggro.physics.raycast(foot + vec3(0, 2, 0), foot).zone)
    end
  end)
end)
