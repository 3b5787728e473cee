-- Stairs, slopes, links and giants, wherever the navmesh's tiles happen to lie.
local journey = require "spec.movement.journey"
local scene = require "spec.scene"
local box, nav = scene.box, aggro.nav

local FLOOR = box(-12, -1, -12, 12, 0, 12)

describe("open stairs", function()
  local function there_and_back(site, rise, run, props, climb)
    local ramps, steps = {}, math.ceil(3 / rise)
    for step = 1, steps do
      ramps[step] = site.slab(step * rise, (step - 1) * run - 4, step * rise, step * run - 4, 2)
    end
    local top, edge = steps * rise, steps * run - 4
    table.insert(ramps, site.slab(top, edge, top, edge + 4, 5))
    aggro.world.load({ boxes = { FLOOR }, ramps = ramps, climb = climb })
    local walker = scene.actor(site.point(0, 0, edge + 2), props)
    local last = 0
    for _, height in ipairs({ top, 0 }) do
      local goal = site.point(0, height, edge + 2)
      walker:move_to(goal)
      scene.until_arrived({ walker }, 600, function()
        assert.near(last, walker:position().y, 0.61)
        last = walker:position().y
      end)
      assert.near(goal, walker:position(), 0.2)
    end
  end

  it("lead to the landing over a walker's head", function()
    for offset = 0, 9.5, 0.25 do
      there_and_back(journey.site(0, vec3(0, 0, offset - 5)), 0.25, 0.4, { speed = 5 })
    end
  end)

  it("are not joined to the floor beside them, even for a walker that fits under", function()
    for turn = 0, 23 do
      local site = journey.site(turn * 29, vec3(turn % 5 - 4, 0, turn % 3 - 3))
      there_and_back(site, 0.21, 0.36, { speed = 5, radius = 0.3, height = 0.6 })
    end
  end)

  it("can have steps of just the level's climb", function()
    for _, rise in ipairs({ 0.18, 0.22, 0.27 }) do
      there_and_back(journey.site(250, vec3(1, 0, 0)), rise, 0.29, { speed = 5 }, rise)
    end
  end)
end)

describe("a level's slope", function()
  local function ramp(angle, yaw, settings, half)
    local site, top = journey.site(yaw, vec3(1, 0, 2)), 3 * math.tan(math.rad(angle))
    settings.boxes = { box(-half, -1, -half, half, 0, half) }
    settings.ramps = { site.slab(0, -3, top, 0, 3), site.slab(top, 0, top, 4, 3) }
    aggro.world.load(settings)
    return site.point(0, 0, -6), site.point(0, top, 2)
  end

  for _, limits in ipairs({ { 0.05, 45 }, { 0.2, 45 }, { 0.1, 70 }, { 0.6, 70 } }) do
    local climb, slope = table.unpack(limits)
    it(("of %d can be walked with a climb of %g, and no steeper"):format(slope, climb), function()
      for yaw, half in pairs({ [0] = 12, [33] = 12, [90] = 52 }) do
        local foot, top = ramp(slope, yaw, { climb = climb, slope = slope }, half)
        local walker = scene.actor(foot, { speed = 4 })
        journey.arrive(walker, top, 300)
        journey.arrive(walker, foot, 300)
      end
      assert.is_nil(nav.path(ramp(slope + 3, 0, { climb = climb, slope = slope }, 12)))
    end)
  end

  it("does not make a step lower", function()
    local steps = { box(2, 0, -8, 8, 0.1, -2), box(2, 0, 2, 8, 0.2, 8), FLOOR }
    aggro.world.load({ boxes = steps, climb = 0.1, slope = 70 })
    assert.truthy(nav.path(vec3(0, 0, 0), vec3(5, 0.1, -5)))
    assert.is_nil(nav.path(vec3(0, 0, 0), vec3(5, 0.2, 5)))
  end)
end)

describe("a link", function()
  for _, case in ipairs({ { 0.4, 3 }, { 0.4, 8.5 }, { 1, 8.5 } }) do
    local radius, gap = table.unpack(case)
    it(("over %g m serves a radius of %g at any place"):format(gap, radius), function()
      for x = 0, 9.6, 0.2 do
        aggro.world.load({
          boxes = { box(-5, -1, -2, x, 0, 2), box(x + gap, -1, -2, x + gap + 5, 0, 2) },
          links = { { from = vec3(x - 0.2, 0, 0), to = vec3(x + gap + 0.2, 0, 0) } },
        })
        local near, far = vec3(-3, 0, 0), vec3(x + gap + 3, 0, 0)
        assert.equal(4, #nav.path(near, far, { radius = radius }))
        assert.equal(4, #nav.path(far, near, { radius = radius }))
      end
    end)
  end

  it("is one of many in a row of islands", function()
    local boxes, links = {}, {}
    for i = 0, 40 do
      boxes[i + 1] = box(4 * i, -1, 0, 4 * i + 2, 0, 2)
      links[i] = i > 0 and { from = vec3(4 * i - 2.5, 0, 1), to = vec3(4 * i + 0.5, 0, 1) } or nil
    end
    aggro.world.load({ boxes = boxes, links = links })
    assert.near(160, nav.distance(vec3(1, 0, 1), vec3(161, 0, 1)), 1)
  end)
end)

describe("a giant", function()
  for _, size in ipairs({ { radius = 2, height = 13 }, { radius = 5, height = 60 } }) do
    it(("of %d m takes a ramp, and only a roof that it fits under"):format(size.height), function()
      local function path(roof)
        aggro.world.load({
          boxes = {
            box(-40, -1, -8, 40, 0, 8),
            box(20, 0, -8, 40, 3, 8),
            box(-2, roof, -8, 2, roof + 1, 8),
          },
          ramps = { { from = vec3(10, 0, 0), to = vec3(20, 3, 0), width = 16 } },
        })
        return nav.path(vec3(-30, 0, 0), vec3(30, 3, 0), size)
      end
      assert.is_nil(path(size.height - 0.5))
      assert.truthy(path(size.height + 0.5))
      local giant = scene.actor(vec3(-30, 0, 0), { radius = size.radius, height = size.height })
      giant:set("speed", 10)
      journey.arrive(giant, vec3(30, 3, 0), 500)
    end)
  end
end)
