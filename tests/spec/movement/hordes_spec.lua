-- Those who make for one place share a search, which must know all that a lone walker's does.
local scene = require "spec.scene"
local box, step = scene.box, aggro.sim.step

local COUNT = 24

-- They pass through each other, so that each keeps to its route.
local function pack(from, to)
  local all = {}
  for i = 1, COUNT do
    all[i] = scene.actor(from + vec3(i / COUNT, 0, 0), { speed = 6, solid = false })
    all[i]:move_to(to)
  end
  return all
end

describe("a pack with one goal", function()
  it("takes a drop down, and the long way back up", function()
    local drop = { from = vec3(-2.5, 3, 0), to = vec3(2.5, 0, 0), kind = "drop" }
    aggro.world.load({
      boxes = { box(-12, -1, -15, -2, 3, 5), box(2, -1, -15, 12, 0, 5) },
      links = { drop, { from = vec3(-2.5, 3, -13), to = vec3(2.5, 0, -13) } },
    })
    local function crossings(from, to)
      local before, kinds = #aggro.sim.events("link"), {}
      scene.until_arrived(pack(from, to), 600)
      for _, link in ipairs({ table.unpack(aggro.sim.events("link"), before + 1) }) do
        kinds[link.kind] = (kinds[link.kind] or 0) + 1
      end
      return kinds
    end
    assert.same({ drop = COUNT }, crossings(vec3(-8, 3, 3), vec3(8, 0, 3)))
    assert.same({ jump = COUNT }, crossings(vec3(8, 0, 3), vec3(-8, 3, 3)))
  end)

  it("goes round an area with a cost", function()
    aggro.world.load({
      boxes = { box(-20, -1, -20, 20, 0, 20) },
      areas = { { min = vec3(-5, 0, -3), max = vec3(5, 1, 3), cost = 10 } },
    })
    local all = pack(vec3(0, 0, -8), vec3(0, 0, 8))
    scene.until_arrived(all, 400, function()
      for _, actor in ipairs(all) do
        assert.is_true(math.abs(actor:position().x) > 4.7 or math.abs(actor:position().z) > 2.7)
      end
    end)
  end)

  it("finds another way when a door shuts", function()
    scene.floor({ box(-20, 0, -0.2, -1, 4, 0.2), box(1, 0, -0.2, 15, 4, 0.2) })
    local all = pack(vec3(-6, 0, -8), vec3(-6, 0, 8))
    step(10)
    scene.actor(vec3(0, 0, 0), { movement = "none", box = vec3(2, 3, 0.3), blocks_nav = true })
    local widest = 0
    scene.until_arrived(all, 700, function()
      widest = math.max(widest, all[COUNT]:position().x)
    end)
    assert.is_true(widest > 15)
  end)
end)
