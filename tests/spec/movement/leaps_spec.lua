-- No leap passes a wall, a floor, a door or a prop.
local journey = require "spec.movement.journey"
local scene = require "spec.scene"
local box, nav, step = scene.box, aggro.nav, aggro.sim.step

local FROM, TO, BODY = vec3(0, 0, -7), vec3(0, 0, 7), { 0.1, 0.5, 0.85 }

local function link_at(x)
  return { from = vec3(x, 0, -2.5), to = vec3(x, 0, 2.5) }
end

local function chasm(links, ...)
  local boxes = { box(-9, -1, -9, 9, 0, -2), box(-9, -1, 2, 9, 0, 9), ... }
  aggro.world.load({ boxes = boxes, links = links })
  return scene.actor(FROM, { speed = 4 })
end

describe("a link", function()
  it("is shut by a door in its arc, and opens with it", function()
    local walker = chasm({ link_at(0) })
    local door = journey.prop(vec3(0, 0, 0), vec3(2, 3, 0.1), { blocks_nav = true, yaw = 20 })
    assert.is_nil(nav.path(FROM, TO))
    walker:move_to(TO)
    assert.equal("unreachable", journey.wait(walker, 200))
    door:teleport(vec3(0, 4, 0))
    journey.arrive(walker, TO, 300, BODY)
  end)

  it("is not taken through a fixed prop", function()
    local walker = chasm({ link_at(0) })
    local prop = journey.prop(vec3(0, 0, 0), vec3(2, 3, 0.1))
    walker:move_to(TO)
    assert.equal("stuck", journey.wait(walker, 300))
    assert.same({}, aggro.sim.events("link"))
    prop:remove()
    journey.arrive(walker, TO, 300)
  end)

  for _, blocks_nav in ipairs({ true, false }) do
    it(("that is barred gives way to another, blocks_nav %s"):format(blocks_nav), function()
      local walker = chasm({ link_at(0), link_at(7) })
      journey.prop(vec3(0, 0, 0), vec3(2, 3, 0.1), { blocks_nav = blocks_nav })
      journey.arrive(walker, TO, 500, BODY)
    end)
  end

  it("throws back one on whom a door shuts in mid-air", function()
    local walker = chasm({ link_at(0) })
    walker:move_to(TO)
    assert(aggro.sim.step_until(function()
      return walker:position().z > -1.5
    end, 200))
    journey.prop(vec3(0, 0, 0), vec3(2, 3, 0.1), { blocks_nav = true })
    assert.equal("unreachable", journey.wait(walker, 200, BODY))
    assert.is_true(walker:grounded() and walker:position().z < -2)
  end)

  it("goes higher over a fence, and lower under a lintel", function()
    journey.arrive(chasm({ link_at(0) }, box(-9, 0, -0.1, 9, 1.6, 0.1)), TO, 400, BODY)
    journey.arrive(chasm({ link_at(0) }, box(-9, 2.2, -0.1, 9, 6, 0.1)), TO, 400, BODY)
  end)

  it("does not lead through a wall", function()
    local walker = chasm({ link_at(0) }, box(-9, 0, -0.1, 9, 4, 0.1))
    walker:move_to(TO)
    assert.equal("unreachable", journey.wait(walker, 300))
  end)

  it("clears the edge of a cliff, both up and down", function()
    aggro.world.load({
      boxes = { box(-9, -1, -9, 9, 0, 9), box(-9, 0, 0, 9, 6, 9) },
      links = { { from = vec3(0, 0, -0.5), to = vec3(0, 6, 1.5) } },
    })
    local walker = scene.actor(FROM, { speed = 4 })
    journey.arrive(walker, vec3(0, 6, 7), 400, BODY)
    journey.arrive(walker, FROM, 400, BODY)
  end)

  it("does not drop through a floor, nor through a hatch until it opens", function()
    local function drop(to)
      aggro.world.load({
        boxes = { box(-9, -1, -9, 9, 0, 9), box(-9, 3.8, -9, 9, 4, 0) },
        links = { { from = vec3(0, 4, -0.6), to = to, kind = "drop" } },
      })
      return scene.actor(vec3(0, 4, -5), { speed = 4 })
    end
    drop(vec3(0, 0, -1.5))
    assert.is_nil(nav.path(vec3(0, 4, -5), TO))
    local walker = drop(vec3(0, 0, 1))
    local hatch = journey.prop(vec3(0, 3.8, 1), vec3(2, 0.2, 2))
    walker:move_to(TO)
    step(300)
    assert.equal(4, walker:position().y)
    hatch:remove()
    journey.arrive(walker, TO, 300, BODY)
  end)
end)
