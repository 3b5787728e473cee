local support = require "support"

describe("check, on a level with platforms", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("accepts riders and stops over a void, and names what is wrong", function()
    folder:mod("m", {
      ["scripts/enemies/it.lua"] = function()
        aggro.enemy("it", { can_fall = true })
      end,
      ["assets/levels/a.lua"] = function()
        return {
          boxes = { { min = vec3(-5, -1, -5), max = vec3(5, 0, 5) } },
          points = { rail_1 = vec3(30, 5, 0) },
          spawns = {
            { type = "it", position = vec3(20, 0.25, 0) },
            { type = "it", position = vec3(20, 0.25, 9) },
            { type = "it", position = vec3(0, 0, 0), props = { can_fall = "yes" } },
            { type = "base:platform", position = vec3(20, 0, 0), props = { stops = "rail_" } },
            {
              type = "base:platform",
              position = vec3(0, 9, 0),
              props = { route = "round", stops = "rail_" },
            },
          },
        }
      end,
    }, 'dependencies = { "base" }')
    local output = folder:run("check m")
    support.contains(output, "the spawn of m:it at (20, 0.25, 9) is off the navmesh")
    support.contains(output, '"can_fall" has no effect, because it is "yes", and not true')
    support.contains(output, '"route" must be "back", "loop" or "once", not "round"')
    assert.equal(3, support.count(output, "\n"))
  end)
end)
