-- A game that lists its levels: its flow, its manifest, and what is packed with it.
local maps = require "maps"
local shipped = require "shipped"
local support = require "support"

local contains = support.contains
local FLOOR = "return { boxes = { { min = vec3(-5, -1, -5), max = vec3(5, 0, 5) } } }"
local PRINT_LEVELS = 'print("levels: " .. table.concat(aggro.game.levels(), " "))'

describe("a game with levels", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:copy("game/fixtures/heist", "heist")
  end)
  after_each(function()
    folder:remove()
  end)

  local function passes(arguments)
    local output, errors, status = folder:run(arguments, 'XDG_CONFIG_HOME="$PWD/data"')
    assert(status == 0, output .. errors)
    return output
  end

  it("passes check and its specs, which leave the user's folders alone", function()
    assert.equal("", passes("check heist"))
    assert.equal("12 passed, 0 failed\n", passes("test heist"))
    assert.equal("", (folder:shell("find data -type f 2>/dev/null")))
  end)

  it("offers its own in order and then players' mods', and not its dependencies'", function()
    folder:mod("g", {
      ["assets/levels/a.lua"] = FLOOR,
      ["assets/levels/b.lua"] = FLOOR,
      ["assets/levels/unlisted.lua"] = FLOOR,
      ["scripts/view/print.lua"] = PRINT_LEVELS,
    }, 'levels = { "b", "a" }, dependencies = { "needed" }')
    folder:mod("needed", { ["assets/levels/test.lua"] = FLOOR })
    folder:mod("data/aggro/games/g/mods/extra", { ["assets/levels/more.lua"] = FLOOR })
    folder:write("data/aggro/games/g/mods/extra/mod.lua", 'return { name = "extra" }')
    local output, errors = folder:sim("--game g --mod needed", function()
      aggro.sim.launch()
      print(aggro.world.level())
    end)
    assert.equal("g:b\n", output)
    contains(errors, "levels: g:b g:a extra:more\n")
  end)

  it("leaves its own types out of a map by difficulty, which a mere mod does not", function()
    local function key(name, flags)
      return maps.entity("base__key", { origin = "64 0 0", name = name, spawnflags = flags })
    end
    local files = {
      ["assets/levels/a.map"] = maps.entity("worldspawn", { maps.FLOOR })
        .. key("not_easy", 256)
        .. key("only_hard", 768)
        .. key("always", 1),
    }
    local function list()
      for _, difficulty in ipairs({ "easy", "normal", "hard" }) do
        aggro.world.start("g:a", { difficulty = difficulty })
        io.write(#aggro.world.actors({ type = "base:key" }))
      end
    end
    folder:mod("g", files, 'levels = { "a" }')
    assert.equal("123", (folder:sim("--game g", list)))
    folder:mod("g", files)
    assert.equal("333", (folder:sim("--mod g", list)))
  end)

  it("runs its view less often if a spec asks, and plays the same", function()
    folder:write("heist/scripts/view/count.lua", function()
      local frames, seconds = 0, 0
      aggro.on("frame", function(frame)
        frames, seconds = frames + 1, seconds + frame.dt
        aggro.ui.text(("=%d %.4f"):format(frames, seconds), 0, 0)
      end)
    end)
    local output = folder:sim("--game heist", function()
      local function read()
        return table.concat(aggro.sim.screen().texts, "|"):match("=(%d+) ([%d.]+)")
      end
      for _, ticks in ipairs({ 1, 6 }) do
        aggro.sim.launch({ ticks_per_frame = ticks })
        aggro.sim.choose("New game")
        aggro.sim.choose("Normal")
        local frames, seconds = read()
        local tick = aggro.world.tick()
        aggro.sim.step(60)
        local later, by = read()
        print(("%d %d %.1f"):format(aggro.world.tick() - tick, later - frames, by - seconds))
      end
      print(select(2, pcall(aggro.sim.launch, { ticks_per_frame = 0 })))
    end)
    contains(output, "60 60 1.0\n60 10 1.0\n")
    contains(output, "ticks_per_frame must be a whole number from 1 to 15")
  end)

  it("has its HUD parts and menu items changed one at a time, through a reload", function()
    folder:write("heist/scripts/view/own.lua", function()
      local canvas = require "base:view.canvas"
      local hud = require "base:view.hud"
      local menu = require "base:view.menu"
      hud.parts.level_title = nil
      hud.add("health", function()
        canvas.text("hale", 0, 0)
      end)
      menu.screens.mods = nil
      menu.screens.difficulty = nil
      menu.remove("title", "Quit")
      menu.replace("title", "Settings", menu.link("Options", "settings"))
    end)
    local output = folder:sim("--game heist", function()
      aggro.sim.launch()
      assert(aggro.sim.reload())
      aggro.sim.step()
      print(table.concat(aggro.sim.screen().items, ", "))
      aggro.sim.choose("New game")
      aggro.sim.step(200)
      print(table.concat(aggro.sim.screen().texts, ", "))
    end)
    assert.equal("New game, Levels, Options\nhale\n", output)
  end)

  it("fails a spec in which its view has an error, or a choice is missing", function()
    folder:shell("rm heist/tests/*")
    folder:write("heist/scripts/view/bad.lua", 'aggro.on("saved", function() error("oh no") end)')
    folder:write("heist/tests/a_spec.lua", function()
      it("saves", function()
        aggro.sim.launch()
        aggro.sim.choose("New game")
        aggro.sim.choose("Normal")
        aggro.sim.step(2)
      end)
      it("chooses", function()
        aggro.sim.launch()
        aggro.sim.choose("Continue")
      end)
    end)
    local output = folder:run("test heist")
    contains(output, "bad.lua:1: oh no")
    contains(output, '"Continue" is not a choice in title, which has "New game"')
    contains(output, "0 passed, 2 failed")
  end)

  it("replays with its difficulty and the player's things", function()
    folder:sim("--game heist --record run.replay", function()
      aggro.world.start("heist:cellar", { difficulty = "cruel" })
      aggro.world.player().data.gold = 2
      aggro.sim.input({ forward = 1 })
      aggro.sim.step(200)
      assert(aggro.world.level() == "heist:crypt" and aggro.world.player().data.gold == 2)
    end)
    passes("replay run.replay --verify")
  end)

  it("is told what is wrong with its manifest", function()
    for manifest, expected in pairs({
      ['levels = "a"'] = '"levels" must be a table',
      ["levels = {}"] = "must name from 1 to 1000 levels",
      ['levels = { "a", 2 }'] = '"levels" must be a list',
      ['levels = { "a", "a" }'] = 'has "a" twice',
      ['levels = { "a", "b" }'] = 'mod.lua:1: there is no level "b"',
      ['levels = { "a" }, titles = { c = "C" }'] = 'there is no level "c"',
      ['levels = { "a" }, difficulty = "herd"'] = 'did you mean "hard"',
      ['levels = { "a" }, difficulties = { { health = 2 } }'] = 'needs a "name"',
      ['levels = { "a" }, ending = { txt = "" }'] = 'did you mean "text"',
      ['levels = { "a" }, music = { calm = "music/calm.ogg" }'] = "g has no",
      ['levels = { "a" }, own = print'] = "only plain data",
    }) do
      folder:mod("g", { ["assets/levels/a.lua"] = FLOOR }, manifest)
      local output, errors, status = folder:run("check g")
      contains(output .. errors, expected)
      assert.equal(1, status)
    end
    folder:mod("g", {}, 'ending = 3, carry = "mine", music = false')
    assert.equal("", passes("check g"))
  end)

  it("is told of an exit to no level", function()
    folder:write("heist/assets/levels/secret.lua", 'return require "room"({ to = "atic" })')
    contains(folder:run("check heist"), 'there is no level "atic"')
  end)

  it("is packed without the base game's levels and music, and is played to its ending", function()
    folder:shell([[sed -i 's/^  title =/  include = { "tests" },&/' heist/mod.lua]])
    shipped.pack(folder, "heist -o out")
    assert.equal("arena.lua\n", (folder:shell("ls out/content/base/assets/levels")))
    assert.is_nil(shipped.names(folder, "out/content"):find("%.ogg"))
    folder:shell("rm -r heist")
    local run = "out/heist test out/content/heist --filter 'title to its ending'"
    assert.same({ "1 passed, 0 failed\n", 0 }, { shipped.run(folder, run) })
  end)

  it("is packed with the base game's levels if it names one", function()
    folder:write("heist/scripts/bonus.lua", 'return "base:maze"')
    shipped.pack(folder, "heist -o out")
    assert.is_not_nil(folder:read("out/content/base/assets/levels/maze.lua"))
  end)
end)

describe("a game with only a level", function()
  it("has none of the base game's in its menus", function()
    local folder = support.folder()
    folder:mod("g", { ["assets/levels/a.lua"] = FLOOR }, 'level = "a", title = "Gee"')
    local output = folder:sim("--game g", function()
      aggro.sim.launch()
      for _, screen in ipairs({ "Levels", "Mods" }) do
        aggro.sim.choose(screen)
        print(table.concat(aggro.sim.screen().items, ", "))
        aggro.sim.choose("Back")
      end
      aggro.sim.choose("Play")
      aggro.world.load("base:yard")
    end)
    folder:remove()
    assert.equal("Gee, A, Back\nGee, To add a mod, Back\n", output)
  end)
end)
