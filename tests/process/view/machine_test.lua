-- The game on a player's desktop: another keyboard, a window that is put away, and saved sounds.
local Desktop = require "desktop"
local source = require "source"

local PROBE = source.text(function()
  local keys, frames = require "base:view.keys", 0
  aggro.on("frame", function()
    frames = frames + 1
    local prompts =
      keys.labels({ "w", "a", ";", "'", "-", "left shift", "mouse left", "pad a" }, " ")
    print(
      ("NOW return { frames = %d, tick = %d, hidden = %s, block = %q, prompts = %q }"):format(
        frames,
        aggro.world.tick(),
        aggro.window.minimized(),
        keys.prompt("block"),
        prompts
      )
    )
  end)
end)

describe("on a desktop", function()
  local desktop, folder

  before_each(function()
    desktop = Desktop("640x360")
    folder = desktop.folder
    folder:mod("a", { ["scripts/view/probe.lua"] = PROBE, ["assets/sounds/notes.txt"] = "To do" })
    folder:write("level.lua", function()
      return {
        boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } },
        spawns = { { type = "base:player", position = vec3() } },
      }
    end)
  end)
  after_each(function()
    desktop:close()
  end)

  local function ticks_in_some_frames()
    local from = desktop:now()
    return desktop:once("frames to pass", function(facts)
      return facts.frames > from.frames + 8
    end).tick - from.tick
  end

  for layout, expected in pairs({
    us = { block = "Q", prompts = "W A ; ' - Left shift Left click A" },
    fr = { block = "A", prompts = "Z Q M Ù ) Left shift Left click A" },
    de = { block = "Q", prompts = "W A Ö Ä ß Left shift Left click A" },
  }) do
    it("prompts name what is printed on the keys of the layout " .. layout, function()
      folder:shell(("setxkbmap -display %s %s"):format(desktop.display, layout))
      desktop:play("--mod a --level level.lua")
      desktop:once("the prompts", expected)
    end)
  end

  it("the game waits while its window is put away, but not when it loses the keyboard", function()
    desktop:play("--mod a --level level.lua")
    local window = desktop:send("search --name Aggro"):match("%d+")
    desktop:send("search --maxdepth 0 '' windowfocus --sync")
    assert.is_true(ticks_in_some_frames() > 0)
    desktop:send("windowunmap " .. window)
    desktop:once("the window to go", { hidden = true })
    assert.equal(0, ticks_in_some_frames())
    desktop:send("windowmap --sync " .. window)
    desktop:once("the window to come back", { hidden = false })
    assert.equal(0, ticks_in_some_frames())
    desktop:send(("windowfocus --sync %s key Escape"):format(window))
    desktop:eventually("the game to go on", function()
      return ticks_in_some_frames() > 0
    end)
  end)

  it("saving a sound of any format reloads", function()
    folder:write("a/scripts/init.lua", 'print("scripts ran")')
    desktop:play("--mod a --level level.lua")
    for _, ending in ipairs({ "flac", "opus", "MP3" }) do
      local before = select(2, desktop:log():gsub("scripts ran", ""))
      folder:write("a/assets/sounds/howl." .. ending, "sound")
      desktop:eventually("a reload for " .. ending, function()
        return select(2, desktop:log():gsub("scripts ran", "")) > before
      end)
    end
  end)
end)
