local puppet = require "spec.animation.puppet"
local scene = require "spec.scene"
local step = aggro.sim.step

local ONCE = { loop = false, root_motion = true }

describe("clip_info", function()
  before_each(function()
    scene.floor()
  end)

  it("gives a root bone's travel and turn, in the actor's space and at its scale", function()
    local info = puppet.spawn({ scale = 2, yaw = 90 }):clip_info("veer")
    assert.equal(1, info.length)
    assert.near(vec3(0, 0, 4), info.travel, 1e-4)
    assert.near(90, info.turn, 1e-2)
  end)

  it("takes them from the hips if the root stands still, and leaves out height", function()
    local info = puppet.spawn():clip_info("stumble")
    assert.near(vec3(0, 0, -1), info.travel, 1e-4)
    assert.near(-60, info.turn, 1e-2)
  end)

  it("gives no travel for a sway, and nil for a clip that is not there", function()
    assert.same({ length = 1, travel = vec3(), turn = 0 }, puppet.spawn():clip_info("jab"))
    assert.is_nil(puppet.spawn():clip_info("dance"))
    assert.is_nil(scene.actor(vec3()):clip_info("jab"))
  end)
end)

describe("root motion", function()
  before_each(function()
    scene.floor({ scene.box(5, 0, 1.5, 15, 3, 1.6) })
  end)

  for _, movement in ipairs({ "walk", "character", "fly" }) do
    it("carries it just as far as the clip goes: " .. movement, function()
      local actor = puppet.spawn({ movement = movement, yaw = -90, scale = 1.5, acceleration = 1 })
      step(5)
      actor:play("lunge", ONCE)
      step(90)
      assert.near(vec3(-3, 0, 0), actor:position(), 0.02)
    end)

    it("stops at a wall and at an actor: " .. movement, function()
      local walled = puppet.spawn({ movement = movement }, vec3(10, 0, 0))
      local blocked = puppet.spawn({ movement = movement })
      scene.actor(vec3(0, 0, 1.8), { movement = "none" })
      step(5)
      for _, actor in ipairs({ walled, blocked }) do
        actor:play("lunge", { loop = false, root_motion = true, speed = 10 })
      end
      step(30)
      assert.near(1, walled:position().z, 0.2)
      assert.near(1, blocked:position().z, 0.1)
    end)
  end

  for _, movement in ipairs({ "walk", "character" }) do
    it("stops at an edge: " .. movement, function()
      local actor = puppet.spawn({ movement = movement }, vec3(0, 0, 18.5))
      step(5)
      actor:play("lunge", { root_motion = true })
      step(150)
      assert.near(vec3(0, 0, 19.7), actor:position(), 0.31)
      assert.is_true(actor:grounded())
    end)
  end

  for _, clip in ipairs({ "lunge", "veer", "stumble" }) do
    it("leaves the body where it would have been without it: " .. clip, function()
      local moved = puppet.spawn({ solid = false, yaw = 30 })
      local still = puppet.spawn({ solid = false, yaw = 30 })
      moved:play(clip, ONCE)
      still:play(clip, { loop = false })
      for _ = 1, 60 do
        step()
        assert.near(still:socket("hand"), moved:socket("hand"), 2e-3)
        assert.near(moved:position(), moved:socket("body"):flat(), 2e-3)
      end
      assert.near(vec3(), still:position(), 1e-6)
      assert.near(30 + moved:clip_info(clip).turn, moved:forward():yaw(), 0.05)
    end)
  end

  it("adds up its loops at any speed, and so comes round a square", function()
    local actor = puppet.spawn()
    actor:play("veer", { root_motion = true, speed = 1.6 })
    step(75)
    assert.near(vec3(2, 0, 2), actor:position(), 5e-3)
    step(75)
    assert.near(vec3(), actor:position(), 5e-3)
    assert.near(0, actor:forward():yaw(), 0.05)
  end)

  it("fades into the next clip without a jump, and loses none of that one's travel", function()
    local actor = puppet.spawn()
    actor:play("veer", ONCE)
    step(60)
    actor:play("stumble", { loop = false, root_motion = true, fade = 0.5 })
    assert.near(
      0,
      puppet.largest_step(60, function()
        return actor:socket("head")
      end),
      0.03
    )
    assert.near(vec3(-1, 0, 2), actor:position(), 5e-3)
  end)

  it("ends when another clip starts", function()
    local actor = puppet.spawn()
    actor:play("lunge", ONCE)
    step(25)
    actor:play("jab")
    step(60)
    assert.near(vec3(0, 0, 1), actor:position(), 5e-3)
  end)

  it("stands in for a move_to, which goes on afterwards", function()
    local actor = puppet.spawn()
    actor:move_to(vec3(-5, 0, 0))
    actor:play("lunge", ONCE)
    step(60)
    assert.near(vec3(0, 0, 2), actor:position(), 5e-3)
    scene.until_arrived({ actor }, 300)
  end)

  it("adds a push to the clip's own travel", function()
    local actor = puppet.spawn({ acceleration = 20 })
    actor:play("lunge", ONCE)
    actor:push(vec3(-6, 0, 0))
    step(90)
    assert.near(vec3(-0.9, 0, 2), actor:position(), 0.06)
  end)

  it("is refused on a layer", function()
    assert.error_matches(function()
      puppet.spawn():play("lunge", { layer = "body", root_motion = true })
    end, "a clip on a layer cannot have root motion")
  end)
end)

describe("a clip that starts part of the way in", function()
  before_each(function()
    scene.floor()
  end)

  it("has only the rest of its travel and its markers, however often it is named", function()
    local actor, kind = puppet.spawn()
    local heard = {}
    kind.on.marker = function(_, event)
      table.insert(heard, event.marker)
    end
    for _ = 1, 40 do
      actor:play("lunge", { from = 0.5, loop = false, root_motion = true })
      step()
    end
    assert.same({ "hit" }, heard)
    assert.near(vec3(0, 0, 0.5), actor:position(), 5e-3)
  end)

  it("comes round if it loops, and else is over", function()
    local actor = puppet.spawn()
    actor:play("jab", { from = 2.25 })
    assert.same({ "jab", 0.25, false }, { actor:animation() })
    actor:play("veer", { from = 2.25, loop = false })
    assert.same({ "veer", 1, true }, { actor:animation() })
  end)
end)
