local puppet = require "spec.animation.puppet"
local scene = require "spec.scene"
local step = aggro.sim.step

local AHEAD = vec3(0, 0, 1)

local function knight(props)
  props = props or {}
  props.model = "base:models/knight.glb"
  return (scene.actor(vec3(), props))
end

local function off_by(actor, point)
  return puppet.angle(actor:socket_axes("head"), point - actor:socket("head"))
end

local function fastest_turn(actor, ticks)
  return math.deg(puppet.largest_step(ticks, function()
    return (actor:socket_axes("head"))
  end))
end

describe("look_at", function()
  before_each(function()
    scene.floor()
  end)

  it("turns a humanoid's head to a point over a clip, with some help from its spine", function()
    local actor, twin, point =
      knight({ yaw = 40, solid = false }), knight({ yaw = 40 }), vec3(4, 3, -1)
    actor:play("walk")
    twin:play("walk")
    assert.is_true(actor:look_at(point))
    step(40)
    assert.near(0, off_by(actor, point), 3)
    assert.near(25, puppet.angle(actor:socket_axes("chest"), (twin:socket_axes("chest"))), 8)
    assert.near(twin:socket("foot_left"), actor:socket("foot_left"), 1e-5)
    assert.near(40, actor:forward():yaw(), 1e-3)
  end)

  it("holds the head of any creature on a point while its body twists", function()
    local actor, point = puppet.spawn(), vec3(-2, 1, 4)
    actor:play("jab")
    actor:look_at(point)
    step(25)
    for _ = 1, 60 do
      step()
      assert.near(0, off_by(actor, point), 1)
    end
  end)

  it("turns smoothly as it starts, changes sides and ends", function()
    local actor = knight()
    local rest = actor:socket_axes("head")
    for _, point in ipairs({ vec3(5, 1.6, 1), vec3(-5, 1.6, 1), false }) do
      actor:look_at(point or nil)
      assert.near(6, fastest_turn(actor, 60), 2)
    end
    assert.near(rest, (actor:socket_axes("head")), 1e-5)
  end)

  it("follows the eyes of an actor, and does not flick as that passes behind", function()
    local actor, other = knight(), scene.actor(vec3(3, 0, 3), { height = 4 })
    actor:look_at(other)
    step(40)
    assert.near(0, off_by(actor, other:eye()), 3)
    for i = 1, 20 do
      other:teleport(vec3(i % 2 - 0.5, 0, -5))
      step(7)
      assert.near(85, actor:socket_axes("head"):yaw(), i > 3 and 3 or 40)
    end
  end)

  it("ends at death", function()
    local actor, kind = puppet.spawn({ health = 1 })
    kind.states.dead = {}
    actor:look_at(vec3(5, 0, 0))
    step(30)
    actor:hurt(1)
    step(30)
    assert.near(AHEAD, (actor:socket_axes("head")), 1e-5)
  end)

  it("says so if there is no head", function()
    local crate = scene.actor(vec3(), { model = "base:models/crate.glb" })
    assert.same({ false, "no head" }, { crate:look_at(AHEAD) })
    assert.same({ false, "no head" }, { scene.actor(vec3(3, 0, 0)):look_at(AHEAD) })
  end)
end)
