-- What a found leap must not go through.
local course = require "spec.movement.jumps.course"
local journey = require "spec.movement.journey"
local scene = require "spec.scene"
local box, nav, FROM, BODY = scene.box, aggro.nav, course.FROM, course.BODY

local AGILE = { jump_height = 3, jump_distance = 4, drop_height = 8 }

describe("a found leap", function()
  it("does not pass a wall, bars or a low ceiling", function()
    assert.is_nil(nav.path(FROM, course.load(2, 0, box(-12, -9, 1, 12, 6, 1.02)), AGILE))
    assert.is_nil(nav.path(FROM, course.load(2, 0, box(-12, 1.2, 0.8, 12, 9, 1.2)), AGILE))
    local bars = {}
    for x = -12, 12, 0.5 do
      table.insert(bars, box(x, -9, 1, x + 0.04, 6, 1.04))
    end
    assert.is_nil(nav.path(FROM, course.load(2, 0, table.unpack(bars)), AGILE))
  end)

  it("does not land where there is no room to stand", function()
    local goal = course.load(0, 1.5, box(-9, 2.7, 0, 9, 9, 22))
    assert.is_nil(nav.path(FROM, goal, AGILE))
    assert.truthy(nav.path(FROM, goal, { height = 1, jump_height = 1.5 }))
  end)

  it("goes over a thin rail only for one that can jump so high", function()
    for _, height in ipairs({ 0.7, 1, 1.3 }) do
      local goal = course.load(0, -3, box(-12, height - 0.03, -0.05, 12, height, 0))
      assert.is_nil(nav.path(FROM, goal, { drop_height = 9, jump_distance = 4 }))
      assert.is_nil(nav.path(FROM, goal, { drop_height = 9, jump_height = height - 0.1 }))
      journey.arrive(course.walker({ drop_height = 3, jump_height = height }), goal, 500, BODY)
    end
  end)

  it("goes over a fence", function()
    local goal = course.load(0, 0, box(-12, 0, 0, 12, 1.2, 0.1))
    assert.is_nil(nav.path(FROM, goal, { jump_height = 1.1, jump_distance = 4 }))
    journey.arrive(course.walker({ jump_height = 1.2 }), goal, 400, BODY)
  end)

  it("finds the opening in a railing", function()
    local goal = course.load(0, -3, box(-12, 0, -0.1, 4.13, 1, 0), box(5.3, 0, -0.1, 12, 1, 0))
    journey.arrive(course.walker({ drop_height = 3 }), goal, 600, BODY)
    assert.near(4.7, aggro.sim.events("link")[1].to.x, 0.5)
  end)

  it("is barred by a door until it opens", function()
    local goal = course.load(3, 0)
    local walker = course.walker({ jump_distance = 3 })
    local door = journey.prop(vec3(0, 0, 1.5), vec3(24, 4, 0.1), { blocks_nav = true })
    walker:move_to(goal)
    assert.equal("unreachable", journey.wait(walker, 200))
    door:remove()
    journey.arrive(walker, goal, 300, BODY)
  end)

  it("lands on ground that a door covered when the leaps were found", function()
    local goal = course.load(2, 0)
    local door = journey.prop(vec3(0, 0, 2.4), vec3(24, 4, 0.3), { blocks_nav = true })
    local walker = course.walker({ jump_distance = 2 })
    assert.is_nil(nav.path(FROM, goal, walker))
    door:remove()
    journey.arrive(walker, goal, 400, BODY)
  end)

  for name, z in pairs({ ["before its start"] = -1, ["in its arc"] = 1.5, ["where it lands"] = 3.6 }) do
    it("gives way to another if a prop is " .. name, function()
      local goal = course.load(3, 0)
      journey.prop(vec3(0, 0, z), vec3(7, 2, 1))
      journey.arrive(course.walker({ jump_distance = 3 }), goal, 600, BODY)
    end)
  end

  it("is not made if props bar them all", function()
    local goal = course.load(3, 0)
    journey.prop(vec3(0, 0.5, 1.5), vec3(24, 0.05, 0.05))
    local walker = course.walker({ jump_distance = 3 })
    walker:move_to(goal)
    assert.equal("stuck", journey.wait(walker, 300))
    assert.same({}, course.kinds())
  end)
end)
