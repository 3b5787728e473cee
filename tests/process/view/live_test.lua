-- Saving files and using the console while the game plays in a window.
local Desktop = require "desktop"
local source = require "source"
local support = require "support"

local FILE = "a/scripts/enemies/e.lua"

local function enemy(word)
  return function()
    aggro.enemy("e", { start = "s", health = 9 }).states.s = {
      update = function(self)
        self.data.word = word
      end,
    }
  end
end

local PROBE = source.text(function()
  aggro.on("frame", function()
    local e, player = aggro.world.find("e"), aggro.world.player()
    local last = aggro.world.actors()[#aggro.world.actors()]
    print(
      ("NOW return { word = %q, mods = %d, y = %d, z = %s, health = %s, last = %q, ahead = %s, tick = %d }"):format(
        e.data.word or "",
        #aggro.mods(),
        math.floor(e:position().y + 0.5),
        player:position().z,
        e:health(),
        last:type(),
        last:position().z,
        aggro.world.tick()
      )
    )
  end)
end)

describe("while the game plays", function()
  local desktop, folder

  before_each(function()
    desktop = Desktop("1280x720")
    folder = desktop.folder
    folder:mod(
      "a",
      { ["scripts/enemies/e.lua"] = enemy("first"), ["scripts/view/probe.lua"] = PROBE }
    )
    folder:write("level.lua", function()
      return {
        boxes = {
          { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) },
          { min = vec3(-3, 0, 8), max = vec3(3, 9, 9) },
        },
        spawns = {
          { type = "base:player", position = vec3() },
          { type = "a:e", position = vec3(9, 0, 0), props = { name = "e" } },
        },
      }
    end)
    desktop:play("--mod a --level level.lua")
    desktop:once("the first word", { word = "first" })
  end)
  after_each(function()
    desktop:close()
  end)

  local function wait_ticks(ticks)
    local from = desktop:now().tick
    desktop:once("time to pass", function(facts)
      return facts.tick > from + ticks
    end)
  end

  it("every kind of save applies", function()
    for word, command in pairs({
      renamed = "mv new FILE",
      ["backed up"] = "mv FILE FILE~ && cat new >FILE && rm FILE~",
      replaced = "rm FILE && cp new FILE",
      ["in a new folder"] = "cp -r a/scripts fresh && cp new fresh/enemies/e.lua && mv a/scripts old && mv fresh a/scripts",
    }) do
      folder:write("new", enemy(word))
      folder:shell((command:gsub("FILE", FILE)))
      desktop:once("a save that is " .. word, { word = word })
    end
    local log = desktop:log()
    folder:write(FILE, "")
    wait_ticks(20)
    folder:write(FILE, enemy("after a pause"))
    desktop:once("the last save", { word = "after a pause" })
    assert.equal(log, desktop:log())

    folder:shell("sed -i 's/vec3(20, 0, 20)/vec3(20, 2, 20)/' level.lua")
    desktop:once("the floor to rise", { y = 2 })
    folder:mod("b", {})
    folder:shell("zip -qr b.zip b && cp b.zip data/aggro/mods")
    desktop:once("a mod to be installed", { mods = 3 })
  end)

  it("a spawn that was left out appears once its type is mended", function()
    folder:write("a/scripts/enemies/f.lua", 'aggro.enemy("f"')
    folder:shell([[sed -i 's/"e" } }/&, { type = "a:f", position = vec3(3, 0, 3) }/' level.lua]])
    desktop:stop()
    desktop:play("--mod a --level level.lua")
    assert.equal("a:e", desktop:now().last)
    folder:write("a/scripts/enemies/f.lua", 'aggro.enemy("f")')
    desktop:once("it to appear", { last = "a:f" })
  end)

  it("the console completes, runs, remembers and spawns at the crosshair", function()
    local function enter(text)
      desktop:send("type --delay 2 " .. support.quote(text))
      desktop:send("key Return")
    end
    local function is_dark()
      return desktop:share("r < 0.2 && g < 0.2 && b < 0.2", "200x40+900+480") > 0.8
    end
    -- A window with no picture yet is dark too, and text that comes before the console is lost.
    desktop:eventually("a picture", function()
      return not is_dark()
    end)
    desktop:send("key F12")
    desktop:eventually("the console", is_dark)
    enter("e = aggro.world.find('e') -- wwwwwwww")
    desktop:send("type nonsense")
    desktop:send("key ctrl+u")
    desktop:send("type --delay 2 e:hur")
    desktop:send("key Tab")
    enter("(2)")
    desktop:once("the line to run", { health = 7 })
    enter("while true do end")
    desktop:send("key Up Up Return")
    desktop:once("an earlier line to run", { health = 5 })
    desktop:send("type --delay 2 'spawn chic'")
    desktop:send("key Tab Return")
    local facts = desktop:once("a chicken", { last = "base:chicken" })
    assert.near(7.5, facts.ahead, 2)
    assert.equal(0, facts.z)
    desktop:send("key Escape keydown w")
    desktop:once("the player to walk again", function(now)
      return now.z > 0.5
    end)
    desktop:send("keyup w")
    support.contains(folder:read("state/aggro/console-history"), "e:hurt(2)\nspawn chicken\n")
  end)
end)
