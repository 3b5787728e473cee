-- What a standalone game has of the base game.
local shipped = require "shipped"
local support = require "support"

local contains = support.contains
local LEVEL = [[return { boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } },
  points = { info_player_start = vec3() }, spawns = { %s } }]]
local EXIT = '{ type = "base:exit", position = vec3(0, 0, 4) }'
local MANIFEST = 'standalone = true, levels = { "a" }, player = "hero"'

describe("a standalone game", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("g", {
      ["assets/levels/a.lua"] = LEVEL:format(""),
      ["scripts/init.lua"] = 'aggro.actor("hero", { team = "player", health = 5 })',
    }, MANIFEST)
  end)
  after_each(function()
    folder:remove()
  end)

  it("can load every module of the library, and its pieces' assets", function()
    local found =
      support.shell("cd scripts; find ai combat game pieces quake stealth -name '*.lua'")
    folder:write("g/scripts/all.lua", (found:gsub("(%S+)%.lua", 'require "base:%1"')))
    local output, errors = folder:sim("--game g", function()
      require "g:all"
      aggro.world.start("g:a")
      for _, name in ipairs(aggro.types()) do
        local is_thrown = name == "base:stone"
        if not (is_thrown or name:find("quake")) then aggro.world.spawn(name, vec3(5, 0, 5)) end
      end
      aggro.sim.step(2)
      print(#aggro.mods())
    end)
    assert.same({ "1\n", "" }, { output, errors })
  end)

  it("is told why it cannot have the base game's content", function()
    for _, use in ipairs({
      'require "base:enemies.robot"',
      'aggro.enemy("e", { extends = "base:robot" })',
      'aggro.enemy("e", { model = "base:models/robot.glb" })',
      'aggro.on("x", function() aggro.world.load("base:yard") end)',
    }) do
      folder:write("g/scripts/enemies/e.lua", use)
      local output, _, status = folder:run("check g")
      contains(output, "g/scripts/enemies/e.lua:1:")
      contains(output, "library and level pieces, but not its content")
      assert.equal(1, status)
    end
  end)

  it("has the same hash and saves with the unused library as when packed without it", function()
    folder:write("script.lua", function()
      if arg[1] then return print(aggro.sim.load("a.save")) end
      aggro.world.start("g:a")
      aggro.sim.step(5)
      print(aggro.sim.hash())
      assert(aggro.sim.save("a.save"))
    end)
    shipped.pack(folder, "g -o out")
    assert.is_nil(folder:read("out/content/base/mod.lua"))
    local hash = shipped.run(folder, "out/g sim script.lua")
    assert.equal(hash, (folder:run("sim --game g script.lua")))
    assert.equal("true\n", (shipped.run(folder, "out/g sim script.lua load")))
  end)

  it("ships the library alone if a level uses it, for its players' mods too", function()
    folder:write("g/assets/levels/a.lua", LEVEL:format(EXIT))
    shipped.pack(folder, "g -o out")
    local names = shipped.names(folder, "out/content/base")
    for part in ("scripts/enemies scripts/player assets/levels/yard .ogg robot"):gmatch("%S+") do
      assert.is_nil(names:gsub("app/starter[^\n]*", ""):find(part, 1, true), part)
    end
    folder:mod(
      "m",
      { ["scripts/init.lua"] = 'require "base:ai.chase"' },
      'dependencies = { "base" }'
    )
    assert.same({ "", 0 }, { shipped.run(folder, "out/g check m") })
    folder:mod("based", {}, 'level = "base:yard"')
    contains(shipped.run(folder, "out/g play --game based"), "needs the base game")
  end)

  it("can have the base menus and HUD, with a player of its own", function()
    folder:mod(
      "g",
      { ["assets/levels/a.lua"] = LEVEL:format(EXIT) },
      MANIFEST .. ", base_view = true"
    )
    shipped.pack(folder, "g -o out")
    folder:write("play_spec.lua", function()
      it("ends", function()
        aggro.sim.launch()
        aggro.sim.choose("New game")
        aggro.sim.choose("Normal")
        aggro.sim.press("v")
        aggro.world.player():hurt(9)
        aggro.sim.choose("Try again")
        aggro.world.player():move_to(vec3(0, 0, 5))
        aggro.sim.step(180)
        assert.equal("ending", aggro.sim.screen().name)
      end)
    end)
    assert.same({ "1 passed, 0 failed\n", 0 }, { shipped.run(folder, "out/g test play_spec.lua") })
  end)
end)
