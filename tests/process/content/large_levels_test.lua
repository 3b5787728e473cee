local support = require "support"

describe("a large level", function()
  local folder
  local bench = support.quote(support.project .. "/tests/bench")

  before_each(function()
    folder = support.folder()
  end)

  after_each(function()
    folder:remove()
  end)

  it("of rolling ground is played, walked across, and holds up crates", function()
    folder:shell(("lua5.4 %s/vast_obj.lua 150 40000 >vast.obj"):format(bench))
    local output, errors, status = folder:run(('sim %s/vast.lua "$PWD/vast.obj" 150'):format(bench))
    assert(status == 0, errors)
    support.contains(output, '"scene":"vast"')
  end)

  it("that is 40 km wide loads with a warning, and can be stood on", function()
    local output, errors = folder:sim("", function()
      world.load({ boxes = { { min = vec3(-2e4, -1, -2e4), max = vec3(2e4, 0, 2e4) } } })
      local crate = world.spawn("base:crate", vec3(3, 1, 5))
      sim.step(120)
      print(math.abs(crate:position().y) < 0.5)
    end)
    assert.equal("true\n", output)
    support.contains(
      errors,
      "it is 40000 by 40000 m and 1 m high, so walkers see it only to the nearest 10.0 m"
    )
  end)

  local function many(count, make)
    local list = {}
    for i = 1, count do
      list[i] = make(i)
    end
    return list
  end

  for name, parts in pairs({
    ["wide floors"] = function()
      return {
        boxes = many(100, function(i)
          return { min = vec3(-2e4, i, -2e4), max = vec3(2e4, i + 0.5, 2e4) }
        end),
      }
    end,
    ["narrow shelves"] = function()
      return {
        boxes = many(3000, function(i)
          return { min = vec3(0, i, 0), max = vec3(9, i + 0.2, 9) }
        end),
      }
    end,
    ["long slivers"] = function()
      return {
        ramps = many(2000, function(i)
          return { from = vec3(i, 0, 0), to = vec3(9e3, 0, 9e3), width = 0.1 }
        end),
      }
    end,
    ["costly areas"] = function()
      local wide = { min = vec3(-500, -1, -500), max = vec3(500, 0, 500) }
      return {
        boxes = { wide },
        areas = many(5000, function()
          return { min = wide.min, max = wide.max, cost = 2 }
        end),
      }
    end,
  }) do
    it("of too many " .. name .. " is refused, and the old one plays on", function()
      local output = folder:sim("", function()
        floor()
        print(pcall(world.load, parts()))
        print(aggro.nav.distance(vec3(-5, 0, 0), vec3(5, 0, 0)))
      end)
      assert.matches("^false.* too many large surfaces over one another.*\n10.0\n$", output)
    end)
  end
end)
