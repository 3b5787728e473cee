-- A ground floor with two storeys over it: stairs up to the first, a ramp to the second, and a
-- bridge from there to a tower. Shifting it moves the navmesh's tile borders across it.
local scene = require "spec.scene"

local function building(shift)
  local function box(x0, y0, z0, x1, y1, z1)
    return { min = vec3(x0, y0, z0) + shift, max = vec3(x1, y1, z1) + shift }
  end
  local boxes = {
    scene.box(-20, -1, -20, 24, 0, 24),
    box(-5, 2.8, -5, 5, 3, 5),
    box(-5, 5.8, -5, 5, 6, 2),
    box(-1, 5.8, -12, 1, 6, -5),
    box(-2, 0, -16, 2, 6, -12),
    box(-9, 2.8, 3, -5, 3, 5),
    box(-9, 5.8, -5, -5, 6, -3),
  }
  for step = 1, 10 do
    table.insert(boxes, box(9 - step * 0.4, 0, -1, 9.4 - step * 0.4, step * 0.3, 1))
  end
  return {
    boxes = boxes,
    ramps = { { from = vec3(-8, 3, 3) + shift, to = vec3(-8, 6, -3) + shift, width = 2 } },
  }
end

describe("walkers among storeys", function()
  for round = 0, 7 do
    local shift = vec3(round * 1.21, 0, round * 0.97)
    it("keep to the floor that they are on, shifted by " .. tostring(shift), function()
      aggro.world.load(building(shift))
      local places =
        { vec3(0, 0, 0), vec3(0, 3, 0), vec3(0, 6, 0), vec3(0, 6, -14), vec3(0, 0, -8) }
      local walkers, goals = {}, {}
      for _, from in ipairs(places) do
        for _, to in ipairs(places) do
          local walker = scene.actor(from + shift, { speed = 4, solid = false })
          walker:move_to(to + shift)
          table.insert(walkers, walker)
          goals[walker] = to + shift
        end
      end
      scene.until_arrived(walkers, 1200, function(walker)
        local feet = walker:position()
        local floor =
          aggro.physics.raycast(feet + vec3(0, 1.7, 0), feet - vec3(0, 1, 0), { actors = false })
        assert.near(floor.position.y, feet.y, 0.31) -- at worst, just over the edge of a step
        assert.is_true(math.abs(walker:velocity().y) < 0.61 * 60)
      end)
      for walker, goal in pairs(goals) do
        assert.near(goal, walker:position(), 0.15)
      end
    end)
  end
end)
