local puppet = require "spec.animation.puppet"
local scene = require "spec.scene"
local step = aggro.sim.step

local UNTIL_HIT = 30 -- ticks

local function lunge(actor, warp, clip)
  warp.by, warp.within = "hit", warp.within or 1.2
  actor:play(clip or "lunge", { loop = false, warp = warp })
end

local function fastest(actor, ticks)
  return 60 * puppet.largest_step(ticks, function()
    return actor:position()
  end)
end

describe("a warp", function()
  before_each(function()
    scene.floor({ scene.box(5, 0, 1.5, 15, 3, 1.6) })
  end)

  local PLACES = { vec3(0, 0, 1.6), vec3(0, 0, 7), vec3(-3, 0, 2), vec3(0.5, 0, -4) }
  for _, movement in ipairs({ "walk", "character", "fly" }) do
    it("faces a place that is nearer, further, aside or behind: " .. movement, function()
      for _, clip in ipairs({ "lunge", "jab" }) do
        for _, place in ipairs(PLACES) do
          local actor = puppet.spawn({ movement = movement })
          step(5)
          lunge(actor, { to = place }, clip)
          step(UNTIL_HIT)
          assert.near(1.2, actor:distance_to(place), 0.02)
          assert.near(0, actor:angle_to(place), 0.5)
          actor:remove()
        end
      end
    end)
  end

  it("keeps the clip's rhythm, and what it does after the marker", function()
    local actor = puppet.spawn()
    lunge(actor, { to = vec3(0, 0, 5.2) })
    step(15)
    assert.near(0, actor:position().z, 0.4)
    step(60)
    assert.near(vec3(0, 0, 4.5), actor:position(), 0.02)
  end)

  it("follows a target that runs, even if the order is repeated", function()
    local actor, target = puppet.spawn(), scene.actor(vec3(0, 0, 4))
    target:move(vec3(-1, 0, 1), 4)
    for _ = 1, UNTIL_HIT do
      lunge(actor, { to = target })
      step()
    end
    assert.near(1.2, actor:distance_to(target), 0.03)
    assert.near(0, actor:angle_to(target), 1)
  end)

  it("only turns to a target that is already within reach", function()
    local actor = puppet.spawn()
    lunge(actor, { to = vec3(1, 0, 0) })
    step(UNTIL_HIT)
    assert.near(vec3(), actor:position(), 1e-3)
    assert.near(90, actor:forward():yaw(), 0.5)
  end)

  it("dives, if it flies", function()
    local actor = puppet.spawn({ movement = "fly" }, vec3(0, 4, 0))
    lunge(actor, { to = vec3(0, 0, 3), within = 1 })
    step(UNTIL_HIT)
    assert.near(vec3(0, 0.8, 2.4), actor:position(), 0.02)
  end)

  it("gets there if max_speed only just allows it, and else falls short", function()
    for far, gone in pairs({ [4] = 2.8, [9] = 3 }) do
      local actor = puppet.spawn()
      lunge(actor, { to = vec3(0, 0, far), max_speed = 6 })
      assert.near(6, fastest(actor, UNTIL_HIT), 0.01)
      assert.near(gone, actor:position().z, 0.02)
      actor:remove()
    end
  end)

  it("misses what is further round than max_turn allows, whatever it was told to face", function()
    local actor, place = puppet.spawn(), vec3(-4, 0, 0)
    actor:face(place)
    lunge(actor, { to = place, max_turn = 60 })
    step(UNTIL_HIT)
    assert.near(-30, actor:forward():yaw(), 0.1)
    assert.is_true(actor:distance_to(place) > 3)
  end)

  it("does not shoot along a wall that has held it up", function()
    local actor = puppet.spawn(nil, vec3(7, 0, 0.8))
    lunge(actor, { to = vec3(9, 0, 6) })
    assert.near(0, fastest(actor, 60), 20)
    assert.is_true(actor:position().z < 1.2)
  end)

  it("goes on to where a target was when it was removed", function()
    local actor, target = puppet.spawn(), scene.actor(vec3(0, 0, 4))
    lunge(actor, { to = target })
    step(5)
    target:remove()
    step(UNTIL_HIT - 5)
    assert.near(vec3(0, 0, 2.8), actor:position(), 0.02)
  end)

  it("says what is wrong with it", function()
    local actor = puppet.spawn()
    local function refused(warp, pattern)
      assert.error_matches(function()
        actor:play("lunge", { warp = warp })
      end, pattern)
    end
    refused({ to = vec3(), by = "hti" }, 'has no marker "hti" %(did you mean "hit"%?%)')
    refused({ by = "hit" }, '"to" must be an actor or a vec3, not nil')
    refused({ to = vec3(), max_sped = 1 }, 'did you mean "max_speed"')
    refused(vec3(), '"warp" must be a table')
    assert.is_nil((actor:animation()))
  end)
end)
