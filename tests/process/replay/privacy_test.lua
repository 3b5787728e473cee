-- A recording says nothing of the machine that made it, and still plays there and elsewhere.
local source = require "source"
local support = require "support"
local contains, quote = support.contains, support.quote

local HOME = "home/annabel"
local WORK = HOME .. "/Sealed Plans"
local MOD = WORK .. "/.drafts/wolfpack"
local PRIVATE = { "annabel", "Sealed", "drafts", "wolfpack", "diary", "aggro é", support.project }
local ENEMY = source.text(function()
  local e = aggro.enemy("e", { start = "walk", speed = 2, health = 10 })
  e.states.walk = {
    enter = function(self)
      self:move_to(vec3(3, 0, 3))
    end,
  }
end)
local LEVEL = source.text(function()
  return {
    boxes = { { min = vec3(-15, -1, -15), max = vec3(15, 0, 15) } },
    spawns = { { type = "w:e", position = vec3(-3, 0, 0) } },
  }
end)

describe("a recording's privacy", function()
  local folder, mod, work
  before_each(function()
    folder = support.folder()
    mod, work = quote(folder.path .. "/" .. MOD), quote(folder.path .. "/" .. WORK)
    folder:write(MOD .. "/mod.lua", 'return { name = "w", version = "1.0.0" }')
    folder:write(MOD .. "/scripts/enemies/e.lua", ENEMY)
    folder:write(MOD .. "/diary/diary.txt", "")
    folder:write(WORK .. "/levels/flat.lua", LEVEL)
    folder:write(HOME .. "/share/aggro/mods/broken/mod.lua", "return { name = = }")
  end)
  after_each(function()
    folder:remove()
  end)

  local function record(arguments)
    local user = ('HOME="$PWD/%s" XDG_DATA_HOME="$PWD/%s/share" USER=annabel'):format(HOME, HOME)
    local output, errors, status = folder:run(arguments:gsub(" ", " --record r ", 1), user)
    assert(status == 0, output .. errors)
    for _, name in ipairs(PRIVATE) do
      local at = folder:read("r"):find(name, 1, true)
      assert(not at, at and folder:read("r"):sub(at - 80, at + 80))
    end
  end

  local function verifies(options)
    local output, errors = folder:run("replay r --verify " .. options, "USER=somebodyelse")
    assert(output:find("All [1-9]%d* ticks match"), output .. errors)
  end

  -- First where it was made, and then where only the mod is to be had.
  local function plays_anywhere()
    verifies("")
    folder:shell(("mv %s theirs; rm -r home"):format(mod))
    verifies("--mod theirs")
  end

  it("holds for a script, with its arguments, its errors, its files and its saves", function()
    folder:write(WORK .. "/parts/steps.lua", "return 20")
    folder:write(WORK .. "/run.lua", function()
      local here = arg[0]:match("^(.*)/")
      aggro.world.load(arg[1])
      aggro.sim.step(dofile(here .. "/parts/steps.lua"))
      print(
        os.getenv("HOME"),
        os.getenv("USER"),
        io.popen("pwd"):read("a"),
        io.open(here .. "/absent")
      )
      assert(aggro.sim.save(here .. "/s.save"))
      assert(aggro.sim.load(here .. "/s.save"))
      print(aggro.sim.load(here .. "/absent.save"))
      aggro.sim.step(70)
    end)
    record(
      ("sim --mod %s %s/run.lua %s/levels/flat.lua"):format(quote(MOD), quote(WORK), quote(WORK))
    )
    verifies("")
    record(("sim --mod %s %s/run.lua %s/levels/flat.lua"):format(mod, work, work))
    plays_anywhere()
  end)

  it("holds for errors, however long their paths", function()
    folder:write(HOME .. "/share/aggro/mods/raises/mod.lua", function()
      local function f()
        error("no")
      end
      f()
    end)
    folder:write(MOD .. "/a_script_with_a_long_name.lua", function()
      local spinner = aggro.enemy("spinner", { start = "spin" })
      local function spin()
        while true do
        end
      end
      spinner.states.spin = {
        update = function()
          spin()
        end,
      }
      spinner.states.rest = {
        run = function(self)
          self:wait(9)
        end,
      }
      aggro.world.load("base:hub")
      aggro.world.spawn("spinner", vec3())
      aggro.world.spawn("spinner", vec3(), { start = "rest" })
      aggro.sim.step(3)
      assert(aggro.sim.save("s"))
      assert(aggro.sim.load("s"))
      aggro.sim.step(3)
    end)
    for _, place in ipairs({ mod, quote(MOD) }) do
      record(("sim %s/a_script_with_a_long_name.lua"):format(place))
      verifies("")
    end
  end)

  it("lets a project that has moved find its mod", function()
    folder:write("s.lua", function()
      aggro.world.load("base:hub")
      aggro.world.spawn("w:e", vec3())
      aggro.sim.step(9)
    end)
    record(("sim --mod %s s.lua"):format(mod))
    folder:shell(("mv %s/.drafts .; rm -r home"):format(work))
    assert.same({ "All 9 ticks match.\n", "", 0 }, { folder:run("replay r --verify") })
  end)

  it("holds for the host's name", function()
    folder:write("s.lua", function()
      print(io.popen("uname -n"):read("a"))
      aggro.sim.step(1)
    end)
    record("sim s.lua")
    assert.is_nil(folder:read("r"):find(("s1"):pack((folder:shell("uname -n"))), 1, true))
  end)

  it("holds for specs", function()
    folder:write(MOD .. "/tests/fixtures/flat.lua", LEVEL)
    folder:write(MOD .. "/tests/helper.lua", "return 30")
    folder:write(MOD .. "/tests/walk_spec.lua", function()
      it("walks", function()
        aggro.world.load("fixtures/flat.lua")
        aggro.world.spawn("e", vec3())
        aggro.sim.step(require "helper")
      end)
    end)
    record(("test --junit %s/j.xml %s"):format(work, mod))
    plays_anywhere()
  end)

  it("holds for what lies beside a mod whose specs are run", function()
    folder:write(MOD .. "/tests/a_spec.lua", 'it("waits", function() aggro.sim.step(3) end)')
    folder:write(WORK .. "/.drafts/diary.txt", "")
    record(("test %s/.drafts"):format(work))
    verifies("")
  end)

  it("holds for a duel, and for play in a game of the author's", function()
    record(
      ("duel w:e --seeds 1 --limit 1 --mod %s --level %s/levels/flat.lua --html %s/h"):format(
        mod,
        work,
        work
      )
    )
    verifies("")
    folder:write(MOD .. "/mod.lua", 'return { name = "w", demo = "demo.lua" }')
    folder:write(MOD .. "/demo.lua", "aggro.sim.step(30)")
    record(("play --game %s --level %s/levels/flat.lua"):format(mod, work))
    plays_anywhere()
  end)

  it("lets its own machine find a mesh, and says when another cannot", function()
    folder:write(WORK .. "/levels/floor.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n")
    folder:write("s.lua", function()
      aggro.world.load(arg[1])
      aggro.world.spawn("w:e", vec3())
      aggro.sim.step(30)
    end)
    record(("sim --mod %s s.lua %s/levels/floor.obj"):format(mod, work))
    folder:shell("mkdir home/abigail home/barbara")
    verifies("")
    folder:shell(("mv %s theirs; rm -r home"):format(mod))
    contains(select(2, folder:run("replay r --verify --mod theirs")), "/floor.obj is missing")
  end)
end)
