-- The settings file, as the real program reads and writes it.
local open_desktop = require "desktop"
local support = require "support"

local FILE = "config/aggro/settings.txt"
-- Every later release must open this one. Add a file for a new version, and leave this as it is.
local VERSION_1 = support.read(support.project .. "/tests/process/view/fixtures/settings-1.txt")

describe("the settings", function()
  local desktop, folder
  setup(function()
    desktop = open_desktop("320x180")
    folder = desktop.folder
  end)
  teardown(function()
    desktop:close()
  end)
  before_each(function()
    folder:shell("rm -rf config")
  end)

  local function probe(body)
    folder:mod("probe", {
      ["assets/levels/bare.lua"] = "return { boxes = { { min = vec3(-2, -1, -2), max = vec3(2, 0, 2) } } }",
      ["scripts/view/probe.lua"] = function()
        aggro.input.action("wolf whistle", "g")
        aggro.on("frame", function()
          aggro.game.quit()
          body(aggro.settings.get, aggro.settings.set, aggro.input)
        end)
      end,
    }, 'dependencies = { "base" }')
  end

  -- Plays for one frame, and gives what was printed.
  local function run(body)
    probe(body)
    desktop:launch("--mod probe --level probe:bare")
    return desktop:wait()
  end

  it("opens version 1, applies it, and changes only the line that it must", function()
    folder:write("dotfile", VERSION_1)
    folder:shell("mkdir -p config/aggro && ln -s ../../dotfile " .. FILE)
    local log = run(function(get, set, input)
      print(
        aggro.audio.volume("master"),
        aggro.audio.volume("effects"),
        aggro.audio.volume("music"),
        aggro.graphics.quality()
      )
      print(
        get("base:fov"),
        get("base:sensitivity"),
        get("base:invert"),
        get("greeting") == 'Grüß "dich"\n'
      )
      for _, action in ipairs({ "forward", "jump", "wolf whistle" }) do
        print(table.concat((input.bindings(action)), "|"))
      end
      set("base:fov", 90)
    end)
    assert.equal(
      "0.5\t0.75\t0.25\tlow\n80\t1.5\ttrue\ttrue\ni|-k|-pad lefty\n\nmouse middle|\\\n",
      log
    )
    assert.equal(VERSION_1:gsub("fov = 80", "fov = 90"), folder:read("dotfile"))
  end)

  it("gives back whatever was stored, and refuses what cannot be", function()
    local values =
      { 0.1 + 0.2, -7, 1e300, false, "", 'a\0\r\n"\\ # é', "\xff\xfe", "]\n base:fov = 1" }
    local log = run(function(_, set, input)
      for i, value in ipairs(values) do
        set("v" .. i, value)
      end
      input.bind("fire", { "#", "--" })
      for _, bad in ipairs({ 0 / 0, {}, ("x"):rep(257) }) do
        assert(not pcall(set, "bad", bad))
      end
      assert(not pcall(set, "a\nb", 1) and not pcall(input.bind, "fire", "no such key"))
      assert(not pcall(aggro.game.start, "/etc/passwd"))
    end)
    assert.equal("", log)
    log = run(function(get, _, input)
      for i, value in ipairs(values) do
        assert(get("v" .. i) == value and math.type(get("v" .. i)) == math.type(value), i)
      end
      print(
        get("v1", "another type"),
        get("bad"),
        get("base:fov"),
        table.unpack((input.bindings("fire")))
      )
    end)
    assert.equal("another type\tnil\tnil\t#\t--\n", log)
  end)

  it("takes a file saved on Windows, with values that are out of range", function()
    folder:write(
      FILE,
      '\239\187\191base:fov = 900\r\nbase:quality = "ultra"\r\nbase:music_volume = "loud"\r\nbind.fire = ["mouse lfet"]\r\n'
    )
    local log = run(function(_, _, input)
      print(
        require("base:view.options").get("fov"),
        aggro.audio.volume("music"),
        input.bindings("fire")[1]
      )
    end)
    assert.matches(
      '^aggro: [^\n]*bind.fire is ignored: [^\n]*did you mean "mouse left"[^\n]*\n100\t1\tmouse left\n$',
      log
    )
  end)

  it(
    "keeps aside a file that is damaged or too new, with one warning, and runs none of it",
    function()
      for number, case in ipairs({
        {
          'version = 1\nprobe:a = 5\nprobe:b = print("ran")\nprobe:c = "cut',
          "line 3 is not",
          "5",
        },
        { "version = 2\nprobe:a = 5\n", "newer Aggro", "nil" },
        { "\255\254v\0e\0", "UTF%-16", "nil" },
      }) do
        folder:write(FILE, case[1])
        assert.matches(
          ("^aggro: [^\n]*%s[^\n]*kept%%-%d.\n%s\n$"):format(case[2], number, case[3]),
          run(function(get)
            print(get("a"))
          end)
        )
        assert.equal(case[1], folder:read(FILE .. ".kept-" .. number))
        if number == 1 then
          assert.equal(
            "5\n",
            run(function(get)
              print(get("a"))
            end)
          )
        end
      end
    end
  )

  it("keeps an edit made while the game runs, and the file's mode", function()
    folder:write(FILE, "version = 1\nprobe:a = 1\nprobe:b = 2\nprobe:gone = 3\n")
    folder:shell("chmod 600 " .. FILE)
    probe(function() end)
    folder:write("probe/scripts/view/probe.lua", function()
      print("NOW return {}")
      aggro.on("frame", function()
        if not pcall(require, "edited") then return end
        aggro.settings.set("a", 10)
        aggro.settings.set("new", true)
        aggro.game.quit()
      end)
    end)
    desktop:launch("--mod probe --level probe:bare")
    desktop:once("the first frame", {})
    local edited = "version = 1\n# mine\nprobe:a = %d # why\nprobe:b = 20\nhalf a lin\n"
    folder:write(FILE, edited:format(1))
    folder:write("probe/scripts/edited.lua", "")
    desktop:wait()
    assert.equal(edited:format(10) .. "probe:new = true\n", folder:read(FILE))
    assert.equal("600\n", (folder:shell("stat -c %a " .. FILE)))
  end)

  it("only warns if it cannot write", function()
    folder:write("config", "a file where the folder should be")
    assert.matches(
      "^1\naggro: cannot write [^\n]*only for this run\n$",
      run(function(get, set)
        set("a", 1)
        print(get("a"))
      end)
    )
  end)

  it("is neither read nor written for a screenshot", function()
    folder:write(FILE, VERSION_1)
    probe(function(get, set)
      print(aggro.game.launch(), get("base:fov"), require("base:view.menu").current())
      set("base:fov", 55)
    end)
    folder:write("shot.lua", function()
      aggro.world.load("probe:bare")
      assert(aggro.sim.screenshot("a.png"))
    end)
    local command = 'XDG_CONFIG_HOME="$PWD/config" %s sim --mod probe shot.lua 2>&1'
    assert.equal(
      "screenshot\tnil\tnil\tnil\n",
      (folder:shell(command:format(support.quote(support.aggro))))
    )
    assert.equal(VERSION_1, folder:read(FILE))
  end)
end)
