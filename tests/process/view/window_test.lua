-- Plays a copy of the base game in a real window, with real keys and a real mouse.
local open_desktop = require "desktop"
local source = require "source"
local support = require "support"

-- Says on standard error how things stand, ten times a second.
local PROBE = source.text(function()
  local last = -1
  aggro.on("frame", function()
    if aggro.world.time() < last + 0.1 then return end
    last = aggro.world.time()
    local player, robot, toppled = aggro.world.player(), aggro.world.find("robot"), 0
    for _, crate in ipairs(aggro.world.actors({ type = "base:crate" })) do
      if crate:up().y < 0.7 then toppled = toppled + 1 end
    end
    local view = aggro.storage
    view.highest = math.max(view.highest or 0, player:position().y)
    print(
      ("NOW return { time = %s, z = %s, highest = %s, yaw = %s, pitch = %s, toppled = %d, id = %d, health = %s, at = %q, mark = %s, version = %s }"):format(
        last,
        player:position().z,
        view.highest,
        player:forward():yaw(),
        aggro.input.axis("aim_pitch"),
        toppled,
        robot:id(),
        robot:health(),
        tostring(robot:position()),
        robot.data.mark,
        robot.data.version
      )
    )
  end)
end)

local ROBOT = "game/scripts/enemies/robot.lua"
local MAGENTA, RED_PANEL =
  "r > 0.3 && b > 0.3 && g < 0.12", "r > 0.45 && r < 0.65 && g < 0.16 && b < 0.16"

describe("the game in a window", function()
  local desktop, folder

  local function after(seconds)
    local from = desktop:now().time
    return desktop:once("time to pass", function(facts)
      return facts.time > from + seconds
    end)
  end

  before_each(function()
    desktop = open_desktop("1280x720")
    folder = desktop.folder
    desktop:copy_game()
    -- The robot stands where it is, hurt, so that a reload can be seen to keep both.
    folder:mod("probe", {
      ["scripts/view/probe.lua"] = PROBE,
      ["scripts/init.lua"] = function()
        aggro.patch("base:robot").on.spawned = function(self)
          if self.props.name ~= "robot" then return end
          self:set("speed", 0)
          self:hurt(3)
          self:teleport(vec3(-1, 0, -1.5))
          self.data.mark = 77
        end
      end,
    })
    desktop:play("--game game --mod probe")
    after(0.3)
  end)

  after_each(function()
    desktop:close()
  end)

  it("is lit, and walks, jumps, turns and shoots", function()
    assert.is_true(desktop:share("b > r + 0.1", "1280x100+0+0") > 0.9) -- sky
    assert.is_true(desktop:share("g > r + 0.3", "240x22+20+678") > 0.7) -- health
    desktop:send("mousemove_relative -- 5000 0") -- the pointer's jump into the window turns nothing
    assert.near(0, after(0.3).yaw, 0.01)
    desktop:send("mousemove_relative -- -260 30")
    local aimed = desktop:once("a turn", function(facts)
      return facts.yaw > 1
    end)
    assert.near(31.2, aimed.yaw, 0.5)
    assert.near(-3.6, aimed.pitch, 0.5)
    desktop:send("mousedown 1")
    desktop:once("a crate to topple", function(facts)
      return facts.toppled > 0
    end)
    desktop:send("mouseup 1 keydown s")
    desktop:once("a walk", function(facts)
      return facts.z < -11
    end)
    desktop:send("keyup s key space")
    desktop:once("a jump", function(facts)
      return facts.highest > 0.5
    end)
    local CYAN = "g > 0.95 && b > 0.95 && r < 0.05"
    assert.equal(0, desktop:share(CYAN))
    desktop:send("key F1")
    desktop:eventually("debug shapes", function()
      return desktop:share(CYAN) > 0
    end)
  end)

  it("takes a saved script at once, and plays on through a broken one", function()
    local before, original = desktop:now(), folder:read(ROBOT)
    assert.same({ 47, 77 }, { before.health, before.mark })
    assert.equal(0, desktop:share(MAGENTA))
    local function version(number)
      return original
        :gsub('start = "idle",', '%0 tint = "#ff00ff",')
        :gsub('  model = "models/robot.glb",\n', "\n")
        :gsub("  clips = [^\n]*", "")
        :gsub("local player = self:visible%(%)%[1%]", "%0 self.data.version = " .. number)
    end
    folder:write(ROBOT, (version(1)))
    local changed = desktop:once("new code", function(facts)
      return facts.version == 1
    end)
    assert.same(
      { before.id, 47, before.at, 77 },
      { changed.id, changed.health, changed.at, changed.mark }
    )
    desktop:eventually("the new colour", function()
      return desktop:share(MAGENTA) > 0.001
    end)

    folder:write(ROBOT, (version(2):gsub("robot.states.idle = {", "robot.states.idle = = {")))
    desktop:eventually("the error on the screen", function()
      return desktop:share(RED_PANEL, "500x50+16+16") > 0.6
    end)
    local line = support.count(original:sub(1, (original:find("robot.states.idle"))), "\n") + 1
    support.contains(
      folder:read("log.txt"),
      ("base/scripts/enemies/robot.lua:%d: unexpected symbol"):format(line)
    )
    assert.equal(1, after(0.3).version)

    for number = 3, 5 do -- as editors that save by renaming do
      folder:write(ROBOT .. ".tmp", (version(number)))
      os.rename(folder.path .. "/" .. ROBOT .. ".tmp", folder.path .. "/" .. ROBOT)
      desktop:once("a save by renaming", function(facts)
        return facts.version == number
      end)
    end
    desktop:eventually("the error to go", function()
      return desktop:share(RED_PANEL, "500x50+16+16") == 0
    end)
  end)
end)
