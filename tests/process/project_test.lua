local support = require "support"

describe("the project", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  for file, header in pairs({
    ["runtime/sim/a.c"] = "<lua.h>",
    ["runtime/nav/a.h"] = '"sim/world.h"',
    ["runtime/collide/a.c"] = "<SDL.h>",
    ["bindings/a.c"] = "<SharedMemory/PhysicsClientC_API.h>",
    ["app/a.c"] = '"bindings/script.h"',
  }) do
    it(("refuses %s in %s"):format(header, file), function()
      folder:shell("mkdir runtime bindings app")
      folder:write(file, "#include <math.h>\n#include " .. header .. "\n")
      local output, status =
        folder:shell(support.quote(support.project .. "/tools/check-includes.sh") .. " . 2>&1")
      assert.matches("^" .. file .. ":2: [^\n]*\n$", output)
      assert.equal(1, status)
    end)
  end

  it("has a README whose enemy hunts the player", function()
    folder:mod(
      "wolves",
      { ["scripts/enemies/wolf.lua"] = support.read("README.md"):match("```lua\n(.-)```") }
    )
    assert.same({ "true\n", "" }, {
      folder:sim(
        "--mod wolves",
        [[
      floor()
      local player = world.spawn("base:player", vec3(0, 0, 8))
      world.spawn("wolves:wolf", vec3())
      sim.step(300) print(player:health() < 100)]]
      ),
    })
  end)

  it("has a manual whose mod, level and spec work as written", function()
    folder:write(
      "wolves/scripts/enemies/wolf.lua",
      support.read("README.md"):match("```lua\n(.-)```")
    )
    for path, text in support.read("docs/scripting.md"):gmatch("```lua\n%-%- (wolves/%S+)\n(.-)```") do
      folder:write(path, text)
    end
    assert.same({ "1 passed, 0 failed\n", "", 0 }, { folder:run("test wolves") })
  end)

  it("has a library manual whose first enemy fights, with its own mod's bullets too", function()
    folder:mod("a", {
      ["assets/models/dart.glb"] = support.read("assets/models/crate.glb"),
      ["scripts/enemies/goblin.lua"] = support.read("docs/ai.md"):match("```lua\n(.-)```"),
      ["scripts/init.lua"] = [[
        local archer = aggro.enemy("archer", { bullet_model = "models/dart.glb", start = "look" })
        archer.states.look = require("base:ai.target").lookout({ found = "fire" })
        archer.states.fire = require("base:ai.shoot").state()]],
    })
    assert.same({ "melee\tprojectile\n", "" }, {
      folder:sim(
        "--mod a",
        [[
      floor()
      world.spawn("base:player", vec3(0, 0, 8)) world.spawn("a:goblin", vec3()) world.spawn("a:archer", vec3(0, 0, 14))
      sim.step(400)
      local kinds = {}
      for _, event in ipairs(sim.events("hurt")) do kinds[event.source:type()] = event.kind end
      print(kinds["a:goblin"], kinds["a:archer"])]]
      ),
    })
  end)

  it("annotates every function that a script can reach", function()
    local declared = support.shell("cat bindings/types/*.lua")
    local names = folder:sim(
      "",
      [[
      local function list(prefix, members)
        for name, member in pairs(members) do
          if type(member) == "function" then print(prefix .. name) end
          if type(member) == "table" then list(prefix .. name .. ".", member) end
        end
      end
      list("aggro.", aggro)]]
    )
    assert.is_true(support.count(names, "\n") > 30)
    for name in names:gmatch("[^\n]+") do
      assert(
        declared:find("function " .. name .. "(", 1, true),
        name .. " is not in bindings/types/"
      )
    end
  end)
end)
