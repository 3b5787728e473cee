-- Each limit is measured on the level itself, and none stands in for another.
local course = require "spec.movement.jumps.course"
local journey = require "spec.movement.journey"
local scene = require "spec.scene"
local box, nav, FROM, BODY = scene.box, aggro.nav, course.FROM, course.BODY

local function only(prop, metres, radius)
  return { [prop] = metres, radius = radius }
end

describe("a walker", function()
  for _, case in ipairs({
    { prop = "jump_distance", metres = 2, width = 2, rise = 0, kind = "jump" },
    { prop = "jump_distance", metres = 0.5, width = 0.5, rise = 0, kind = "jump" },
    { prop = "jump_distance", metres = 11, width = 11, rise = 0, kind = "jump" },
    { prop = "jump_height", metres = 1.5, width = 0, rise = 1.5, kind = "jump" },
    { prop = "jump_height", metres = 0.7, width = 0, rise = 0.7, kind = "jump" },
    { prop = "drop_height", metres = 6, width = 0, rise = -6, kind = "drop" },
  }) do
    it(
      ("needs a %s of %g m and no less, whatever its radius"):format(case.prop, case.metres),
      function()
        local goal = course.load(case.width, case.rise)
        for _, radius in ipairs({ 0.2, 0.45, 1.2 }) do
          assert.truthy(nav.path(FROM, goal, only(case.prop, case.metres, radius)))
          assert.is_nil(nav.path(FROM, goal, only(case.prop, case.metres - 0.1, radius)))
        end
        local others = { jump_height = 20, jump_distance = 20, drop_height = 20 }
        others[case.prop] = 0
        assert.is_nil(nav.path(FROM, goal, others))
        journey.arrive(course.walker(only(case.prop, case.metres)), goal, 600, BODY)
        assert.same({ case.kind }, course.kinds())
        assert.equal(1, #aggro.sim.events("landed"))
      end
    )
  end

  it("needs two of them to go across and up, or across and down", function()
    local goal = course.load(2, 1.2)
    assert.is_nil(nav.path(FROM, goal, { jump_distance = 9 }))
    assert.is_nil(nav.path(FROM, goal, { jump_height = 9 }))
    assert.is_nil(nav.path(goal, FROM, { jump_distance = 9, jump_height = 9 }))
    local walker = course.walker({ jump_distance = 2, jump_height = 1.2, drop_height = 1.2 })
    journey.arrive(walker, goal, 400, BODY)
    journey.arrive(walker, FROM, 400, BODY)
  end)

  it("measures a gap that lies askew, far from the origin", function()
    local site = journey.site(33, vec3(41.3, 2, -17.7))
    aggro.world.load({ ramps = { site.slab(0, -9, 0, 0, 8), site.slab(0, 3, 0, 12, 8) } })
    local from, to = site.point(0, 0, -5), site.point(0, 0, 8)
    assert.is_nil(nav.path(from, to, { jump_distance = 2.9 }))
    journey.arrive(course.walker({ jump_distance = 3.05 }, from), to, 400, BODY)
  end)

  it("crosses by small stones that are not in line", function()
    local stones = { box(3, -9, 1, 4.6, 0, 2.6), box(5.6, -9, 3.6, 7.2, 0.3, 5.2) }
    local goal = course.load(6.2, 0, table.unpack(stones))
    assert.is_nil(nav.path(FROM, goal, { jump_distance = 1.2 }))
    journey.arrive(course.walker({ jump_distance = 1.6 }), goal, 900, BODY)
    assert.equal(3, #course.kinds())
  end)

  it("goes up and down a cliff that is not sheer", function()
    aggro.world.load({
      boxes = { box(-9, -1, -9, 9, 0, 2), box(-9, -1, 2, 9, 3, 12) },
      ramps = { { from = vec3(0, 0, 0.5), to = vec3(0, 3, 2), width = 18 } },
    })
    local walker = course.walker({ jump_height = 3, drop_height = 3 })
    journey.arrive(walker, vec3(0, 3, 7), 400, BODY)
    journey.arrive(walker, FROM, 400, BODY)
  end)

  it("without the props makes no leap, though others beside it do", function()
    local goal = course.load(1, 0)
    local jumper, plain = course.walker({ jump_distance = 2 }), course.walker({}, vec3(3, 0, -7))
    plain:move_to(goal)
    journey.arrive(jumper, goal, 400)
    assert.equal("unreachable", plain:move_status())
    assert.is_nil(nav.path(FROM, goal, plain))
    assert.is_nil(nav.path(FROM, goal))
    assert.near(15, nav.distance(FROM, goal, jumper), 0.2)
  end)

  it("keeps to its own limits among others of its size", function()
    local goal = course.load(2, 0)
    local walkers = {}
    for i = 1, 8 do
      walkers[i] = course.walker(
        { jump_distance = i % 2 == 0 and 2 + i / 50 or 1.9 - i / 50 },
        vec3(2 * i - 9, 0, -7)
      )
      walkers[i]:move_to(goal)
    end
    aggro.sim.step(400)
    for i, walker in ipairs(walkers) do
      assert.equal(i % 2 == 0, walker:position().z > 2)
    end
  end)

  it("heeds a limit that is set while it is on its way", function()
    local goal = course.load(0, 1.5)
    local walker = course.walker({})
    walker:move_to(goal)
    assert.equal("unreachable", journey.wait(walker, 30))
    walker:set("jump_height", 2)
    assert.equal("moving", journey.wait(walker, 10))
    walker:set("jump_height", 1)
    assert.equal("unreachable", journey.wait(walker, 200))
    walker:set("jump_height", 1.6)
    assert.equal("arrived", journey.wait(walker, 300))
  end)

  it("leaves alone a value that is the mod's own data", function()
    local goal = course.load(0, 1)
    local walker = course.walker({ jump_height = { 1, 2 }, drop_height = "far" })
    assert.is_nil(nav.path(FROM, goal, walker))
    assert.same({ 1, 2 }, { walker.props.jump_height[1], walker.props.jump_height[2] })
  end)

  it("is given points beyond a gap only if it can get there", function()
    course.load(2, 0)
    local function count(size)
      return #nav.points(vec3(0, 0, -1), 6, 1, size)
    end
    assert.equal(count(), count({ jump_distance = 1 }))
    assert.is_true(count(course.walker({ jump_distance = 2 })) > count())
  end)
end)
