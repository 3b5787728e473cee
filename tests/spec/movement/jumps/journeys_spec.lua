-- When walkers choose to leap, alone and in crowds.
local course = require "spec.movement.jumps.course"
local journey = require "spec.movement.journey"
local scene = require "spec.scene"
local box, BODY = scene.box, course.BODY

describe("a jumper", function()
  it("takes a bridge that is near, and leaps if it is far", function()
    local goal = course.load(2, 0, box(3, -1, 0, 5, 0, 2))
    journey.arrive(course.walker({ jump_distance = 3 }), goal, 400)
    assert.same({}, course.kinds())
    course.load(2, 0, box(7, -1, 0, 9, 0, 2))
    journey.arrive(course.walker({ jump_distance = 3 }, vec3(-6, 0, -3)), vec3(-6, 0, 5), 200)
    assert.same({ "jump" }, course.kinds())
  end)

  it("walks round a block that it could climb", function()
    scene.floor({ box(-1.5, 0, -1.5, 1.5, 1, 1.5) })
    journey.arrive(
      course.walker({ jump_height = 2, drop_height = 2, jump_distance = 4 }),
      course.TO,
      400
    )
    assert.same({}, course.kinds())
  end)

  it("does not drop into a pit to get nearer, but does to get beside a table", function()
    local goal = course.load(5, 0, box(-9, -9, 0, 9, -2, 5))
    local walker = course.walker({ drop_height = 3 })
    walker:move_to(goal)
    assert.equal("unreachable", journey.wait(walker, 200))
    assert.same({}, course.kinds())
    course.load(0, -3, box(-1, -3, 6, 1, -2, 8))
    walker = course.walker({ drop_height = 3 })
    walker:move_to(vec3(0, -2, 7))
    assert.equal("unreachable", journey.wait(walker, 300))
    assert.is_true(walker:position().z > 5)
  end)

  for _, side in ipairs({ 1.4, 2, 5 }) do
    it(("follows the player on to a ledge %g m wide, and off again"):format(side), function()
      scene.floor({ box(0, 0, 0, side, 1, side) })
      local player = aggro.world.spawn("player", vec3(0.2, 1, 0.3))
      local walker = course.walker({ jump_height = 1.2, drop_height = 1.2 })
      walker:move_to(player)
      assert.equal("arrived", journey.wait(walker, 300, {}))
      assert.near(1, walker:position().y, 0.01)
      player:teleport(vec3(11, 0, 7))
      assert.equal("arrived", journey.wait(walker, 300, {}))
      assert.same({ "jump", "drop" }, course.kinds())
    end)
  end

  it("may be a character", function()
    local goal = course.load(2, 1)
    local walker = course.walker({ movement = "character", jump_height = 1, jump_distance = 2 })
    journey.arrive(walker, goal, 500, BODY)
  end)

  it("opens a door, leaps and rides a lift on one way", function()
    local walls =
      { box(-9, 0, -4, -1, 4, -3.8), box(1, 0, -4, 9, 4, -3.8), box(-9, 0, 12, 9, 5, 22) }
    course.load(2, 0, table.unpack(walls))
    aggro.world.spawn("door", vec3(0, 0, -3.9), { box = vec3(2, 4, 0.15) })
    aggro.world.spawn("lift", vec3(0, 0, 10.5), { rise = 4.75 })
    local walker = course.walker({ jump_distance = 2, opens_doors = true, uses_lifts = true })
    walker:move_to(vec3(0, 5, 18))
    scene.until_arrived({ walker }, 1200)
    assert.same({ "jump" }, course.kinds())
  end)

  it("uses the level's own links as well", function()
    aggro.world.load({
      boxes = {
        box(-9, -1, -9, 9, 0, -4),
        box(-9, -1, -3, 9, 0, 0),
        box(-9, -1, 5, 9, 0, 9),
        box(-9, 0, 7, 9, 1, 12),
      },
      links = { { from = vec3(4, 0, -0.5), to = vec3(4, 0, 5.5), kind = "swing" } },
    })
    journey.arrive(course.walker({ jump_distance = 1, jump_height = 1 }), vec3(0, 1, 10), 800, BODY)
    assert.same({ "jump", "swing", "jump" }, course.kinds())
  end)
end)

describe("a crowd of jumpers", function()
  for name, shape in pairs({ gap = { 2, 0 }, ledge = { 0, 1.5 }, cliff = { 0, -4 } }) do
    it("spreads along a " .. name, function()
      local goal = course.load(shape[1], shape[2]) + vec3(0, 0, 10)
      local walkers = {}
      for i = 0, 59 do
        local props = { jump_distance = 2, jump_height = 1.5, drop_height = 4 }
        walkers[i + 1] = course.walker(props, vec3(i % 6 - 2.5, 0, -2 - math.floor(i / 6)))
        walkers[i + 1]:move_to(goal)
      end
      assert(aggro.sim.step_until(function()
        return #aggro.sim.events("landed") == #walkers
      end, 420))
      assert.same({}, aggro.sim.events("stuck"))
    end)
  end
end)
