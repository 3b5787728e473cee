-- The base game's menus, worked with real keys and a real mouse.
local open_desktop = require "desktop"
local source = require "source"
local support = require "support"

local PROBE = source.text(function()
  local menu, layout, canvas =
    require "base:view.menu", require "base:view.menu.layout", require "base:view.canvas"
  aggro.on("frame", function()
    local view, player, page, screen, items = aggro.storage, aggro.world.player(), menu.top()
    local box = page and layout.of(page, screen, items)
    local item, x, y = page and items[page.selected] or {}, 0, 0
    if box then
      x, y = (box.x + 100) * canvas.scale(), (box.y + box.row / 2) * canvas.scale()
    end
    view.frames = (view.frames or 0) + 1
    print(
      (
        "NOW return { frame = %d, screen = %q, ready = %s, item = %q, value = %q, x = %d, y = %d, level = %q, tick = %d, id = %d, "
        .. "health = %s, walked = %s, shot = %s, howls = %d, captured = %s, width = %d, edition = 1 }"
      ):format(
        view.frames,
        page and page.name or "",
        page and page.age > (screen.delay or 0),
        item.label or "",
        item.value or "",
        math.floor(x),
        math.floor(y),
        aggro.world.level(),
        aggro.world.tick(),
        player:id(),
        player:health(),
        (player:position() - player:home()):length() > 0.5,
        (player.data.cooldowns or {}).shot ~= nil,
        player.data.howls or 0,
        aggro.input.capture(),
        (aggro.ui.size())
      )
    )
  end)
end)

-- The player is hurt once, soon after the start. It howls at G, and dies at K.
local ACTIONS = source.text(function()
  aggro.input.action("howl", "g")
  aggro.input.action("die", "k")
  aggro.actor("ear", { movement = "none", solid = false, start = "on" }).states.on = {
    update = function()
      local player = aggro.world.player()
      if aggro.input.pressed("howl") then player.data.howls = (player.data.howls or 0) + 1 end
      if aggro.input.pressed("die") then player:hurt(1000) end
      if aggro.world.tick() == 20 and not aggro.storage.bled then
        aggro.storage.bled = player:hurt(5)
      end
    end,
  }
end)

local function level(is_won)
  return function()
    return {
      boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } },
      spawns = {
        { type = "base:player", position = vec3() },
        { type = "wolves:ear", position = vec3(5, 0, 5) },
        is_won and { type = "base:quest", position = vec3() } or nil,
      },
    }
  end
end

describe("the menus", function()
  local desktop, folder

  local function frames(count)
    local from = desktop:now().frame
    return desktop:once("frames to pass", function(facts)
      return facts.frame > from + count
    end)
  end

  -- Goes down the list to an item, and presses a key there.
  local function at(label, key)
    for _ = 1, 40 do
      local item = desktop:once("a screen", { ready = true }).item
      if item == label then return desktop:send("key " .. (key or "Return")) end
      desktop:send("key Down")
      desktop:once("the next item after " .. item, function(facts)
        return facts.item ~= item
      end)
    end
    error("there is no item " .. label)
  end

  local function enter(label, screen)
    at(label)
    return desktop:once(screen, { screen = screen })
  end

  before_each(function()
    desktop = open_desktop("480x270")
    folder = desktop.folder
    folder:mod("wolves", {
      ["scripts/view/probe.lua"] = PROBE,
      ["scripts/init.lua"] = ACTIONS,
      ["assets/levels/den.lua"] = level(),
      ["assets/levels/broken.lua"] = "return { boxes = 3 }",
      ["assets/levels/won.lua"] = level(true),
    }, 'title = "Aggro: Wölfe %s", level = "den", dependencies = { "base" }')
  end)
  after_each(function()
    desktop:close()
  end)

  it(
    "show the title over a ticking level, and a click on Play starts a fresh one without a shot",
    function()
      desktop:play("--game wolves")
      local title = desktop:once(
        "a wound behind the title",
        { screen = "title", health = 95, captured = false }
      )
      desktop:send("key g")
      assert.equal(0, frames(3).howls)
      desktop:send(("mousemove %d %d mousedown 1"):format(title.x, title.y))
      desktop:once("play", { screen = "", health = 100, captured = true })
      assert.is_false(frames(10).shot)
      desktop:send("mouseup 1 click 1")
      desktop:once("a shot", { shot = true })
      assert.equal("", desktop:stop())

      desktop:play("--game wolves")
      desktop:once("the title", { screen = "title" })
      desktop:send("keydown w")
      desktop:once("a walk", { screen = "", walked = true })
    end
  )

  it("pause, keep their place through a reload, and bind a mod's action anew for good", function()
    desktop:play("--game wolves --level den")
    assert.equal("", frames(2).screen)
    desktop:send("key Escape")
    local paused = desktop:once("the pause menu", { screen = "pause", captured = false })
    enter("Settings", "settings")
    at("Field of view", "Right")
    desktop:once("a wider view", { value = "70°" })
    enter("Controls", "controls")
    enter("Howl", "binding")
    desktop:send("key j")
    desktop:once("the new key", { screen = "controls", value = "J" })
    folder:write(
      "wolves/scripts/view/probe.lua",
      source.replace(PROBE, "edition = 1", "edition = 2")
    )
    desktop:once("a reload", { edition = 2, item = "Howl", tick = paused.tick })
    desktop:send("key j Escape Escape Escape")
    desktop:once("play", { screen = "", captured = true })
    desktop:send("key g")
    assert.equal(0, frames(5).howls)
    desktop:send("key j")
    desktop:once("a howl", { howls = 1 })
    assert.equal("", desktop:stop())
    assert.equal(
      'version = 1\nbase:fov = 70\nbind.howl = ["j"]\n',
      folder:read("config/aggro/games/wolves/settings.txt")
    )

    desktop:play("--game wolves --level den")
    desktop:send("key j")
    desktop:once("a howl after starting again", { howls = 1 })
  end)

  it("lead from death, through a broken level, to victory and out", function()
    desktop:play("--game wolves --level den")
    for _, again in ipairs({ "r", "Return" }) do
      desktop:send("key k")
      desktop:once("game over", { screen = "game_over", ready = true })
      desktop:send("key " .. again)
      desktop:once("a new life", { screen = "", health = 100, captured = true })
    end
    desktop:send("key Escape")
    enter("Mods", "mods")
    at("Aggro: Wölfe %s", "Escape")
    desktop:once("the pause menu", { screen = "pause" })
    enter("Levels", "levels")
    enter("Broken", "")
    assert.equal("wolves:den", frames(3).level)
    support.contains(desktop:log(), "wolves/assets/levels/broken.lua")
    desktop:send("key Escape")
    enter("Levels", "levels")
    at("Won")
    desktop:once("victory", { level = "wolves:won", screen = "victory" })
    at("Quit")
    desktop:wait()
  end)

  it("close a mod's screen that fails, and do not trap the player in it", function()
    folder:write("wolves/scripts/view/bad.lua", function()
      require("base:view.menu").screens.levels = {
        items = function()
          return nil .. 1
        end,
      }
    end)
    desktop:play("--game wolves")
    at("Levels")
    desktop:eventually("the error", function()
      return desktop
        :log()
        :find(folder:place("wolves/scripts/view/bad.lua", "nil ..") .. ":", 1, true)
    end)
    enter("Play", "")
  end)

  it("follow the window's size", function()
    desktop:play("--game wolves")
    desktop:send("search --name Aggro windowsize 320 240")
    local small = desktop:once("a smaller picture", { width = 320, screen = "title" })
    desktop:send(("mousemove %d %d click 1"):format(small.x, small.y))
    desktop:once("play", { screen = "" })
  end)
end)
