local support = require "support"

describe("the project", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("has a README whose enemy hunts the player", function()
    folder:mod(
      "wolves",
      { ["scripts/enemies/wolf.lua"] = support.read("README.md"):match("```lua\n(.-)```") }
    )
    assert.same({ "true\n", "" }, {
      folder:sim("--mod wolves", function()
        floor()
        local player = world.spawn("base:player", vec3(0, 0, 8))
        world.spawn("wolves:wolf", vec3())
        sim.step(300)
        print(player:health() < 100)
      end),
    })
  end)

  it("has a manual whose mod, level and spec work as written", function()
    folder:write(
      "wolves/scripts/enemies/wolf.lua",
      support.read("README.md"):match("```lua\n(.-)```")
    )
    local manual = support.read("docs/mods.md")
      .. support.read("docs/levels.md")
      .. support.read("docs/tools.md")
    for path, text in manual:gmatch("```lua\n%-%- (wolves/%S+)\n(.-)```") do
      folder:write(path, text)
    end
    assert.same({ "1 passed, 0 failed\n", "", 0 }, { folder:run("test wolves") })
  end)

  it("has a library manual whose first enemy fights, with its own mod's bullets too", function()
    folder:mod("a", {
      ["assets/models/dart.glb"] = support.read("assets/models/crate.glb"),
      ["scripts/enemies/goblin.lua"] = support.read("docs/ai.md"):match("```lua\n(.-)```"),
      ["scripts/init.lua"] = function()
        local archer = aggro.enemy("archer", { bullet_model = "models/dart.glb", start = "look" })
        archer.states.look = require("base:ai.target").lookout({ found = "fire" })
        archer.states.fire = require("base:ai.shoot").state()
      end,
    })
    assert.same({ "melee\tprojectile\n", "" }, {
      folder:sim("--mod a", function()
        floor()
        world.spawn("base:player", vec3(0, 0, 8))
        world.spawn("a:goblin", vec3())
        world.spawn("a:archer", vec3(0, 0, 14))
        sim.step(400)
        local kinds = {}
        for _, event in ipairs(sim.events("hurt")) do
          kinds[event.source:type()] = event.kind
        end
        print(kinds["a:goblin"], kinds["a:archer"])
      end),
    })
  end)

  it("has a page of the API that is up to date", function()
    local fresh = support.shell("lua5.4 tools/docs/api.lua bindings/types")
    support.contains(fresh, "### `actor:move_to(place, speed)`")
    assert(fresh == support.read("docs/api.md"), "docs/api.md is stale; run make docs")
  end)

  it("has a manual of every command and option", function()
    local manual, help = support.read("docs/tools.md"), folder:run("--help")
    assert.is_true(support.count(help, "\n  ") > 15)
    for word in help:gmatch("\n  +(%S+)") do
      support.contains(manual, word:find("^%-") and word or "`aggro " .. word)
    end
  end)
end)
