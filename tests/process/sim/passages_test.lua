-- Doors and lifts across a load, a reload and a replay, and the manual's examples.
local support = require "support"

local function example(words)
  for code in support.read("docs/doors.md"):gmatch("```lua\n(.-)```") do
    if code:find(words, 1, true) then return code end
  end
end

describe("doors and lifts", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", {
      ["scripts/init.lua"] = example("aggro.enemy") .. example("curtain"),
      ["scripts/manual.lua"] = "return function()\n" .. example("base:lift") .. "end",
      ["assets/levels/keep.lua"] = function()
        return {
          boxes = {
            { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) },
            { min = vec3(-20, 0, 1.5), max = vec3(20, 4, 20) },
            { min = vec3(-20, 0, -6.2), max = vec3(-1, 3, -5.8) },
            { min = vec3(1, 0, -6.2), max = vec3(20, 3, -5.8) },
          },
        }
      end,
    }, 'dependencies = { "base" }')
  end)
  after_each(function()
    folder:remove()
  end)

  it("work as in the manual, with a reload now and then, and replay alike", function()
    local output, errors = folder:sim("--mod a --record r", function()
      world.load("a:keep")
      require("a:manual")()
      local guard = world.actors({ type = "a:guard" })[1]
      for _ = 1, 7 do
        sim.step(120)
        assert(sim.reload())
      end
      print(guard:move_status(), guard:position().y == 4)
    end)
    assert.same({ "arrived\ttrue\n", "" }, { output, errors })
    assert.equal(0, select(3, folder:run("replay r --verify --mod a")))
  end)

  it("can be a modder's own", function()
    local output, errors = folder:sim("--mod a", function()
      world.load("a:keep")
      world.spawn("a:curtain", vec3(0, 0, -6))
      local guard = world.spawn("a:guard", vec3(0, 0, -12))
      guard:move_to(vec3(0, 0, -2))
      sim.step(400)
      print(guard:move_status())
    end)
    assert.same({ "arrived\n", "" }, { output, errors })
  end)

  it("go on alike after a load at any moment", function()
    local output, errors = folder:sim("--mod a", function()
      world.load("a:keep")
      require("a:manual")()
      for _ = 1, 10 do
        assert(sim.save("a.save"))
        local saved = sim.hash()
        sim.step(84)
        local hash = sim.hash()
        assert(sim.load("a.save") and sim.hash() == saved)
        sim.step(84)
        assert(sim.hash() == hash)
      end
      local guard = world.actors({ type = "a:guard" })[1]
      print(guard:move_status(), guard:position().y == 4)
    end)
    assert.same({ "arrived\ttrue\n", "" }, { output, errors })
  end)
end)
