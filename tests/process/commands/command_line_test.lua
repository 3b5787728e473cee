local support = require "support"
local contains = support.contains

describe("the command line", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("answers --version and --help", function()
    assert.same({ "aggro 0.1.0\n", "", 0 }, { folder:run("--version") })
    local output, _, status = folder:run("sim --help")
    contains(output, "--mod PATH")
    assert.equal(0, status)
  end)

  for arguments, expected in pairs({
    tset = 'no command "tset" (did you mean "test"?)',
    ["play --sede 1"] = 'no option "--sede" (did you mean "--seed"?)',
    ["sim --seed x a.lua"] = '--seed needs a whole number, not "x"',
    ["sim --threads 0 a.lua"] = "--threads needs a number",
    ["test --mod"] = "--mod needs a value",
    sim = "sim needs a script",
    ["new mod"] = "new needs a kind and a name",
    ["new level a"] = 'new makes a "mod" or a "game", not "level"',
    ["new mod big wolves"] = 'new takes no "wolves"',
    ["check --watch"] = "--watch is for test, not check",
    ["test --watch=no"] = "--watch takes no value",
  }) do
    it("calls this bad usage: " .. arguments, function()
      local output, errors, status = folder:run(arguments)
      contains(errors, expected)
      assert.same({ "", 2 }, { output, status })
    end)
  end

  it("gives a sim script its arguments and standard output", function()
    folder:mod("noisy", { ["scripts/init.lua"] = 'print("from a mod")' })
    folder:write("a.lua", function(...)
      aggro.world.load("base:yard")
      aggro.sim.step(5)
      print(arg[0], #arg, ...)
    end)
    assert.same(
      { "a.lua\t2\t--seed\tb c\n", "from a mod\n", 0 },
      { folder:run("sim --mod=noisy a.lua --seed 'b c'") }
    )
  end)

  it("fails with the file and line when a sim script does", function()
    folder:write("a.lua", "\nlocal t = nil\nprint(t.x)")
    local _, errors, status = folder:run("sim a.lua")
    contains(errors, "a.lua:3: attempt to index")
    assert.equal(1, status)
  end)

  for arguments, expected in pairs({
    ["sim nowhere.lua"] = "cannot find nowhere.lua",
    ["sim --mod nowhere a.lua"] = "cannot find nowhere",
    ["sim --mod . a.lua"] = ". is not a mod: it has no mod.lua",
    ["play --level nowhere"] = 'there is no level "nowhere"',
    ["test ."] = "there is no *_spec.lua in .",
  }) do
    it("names what is missing: " .. arguments, function()
      local _, errors, status = folder:run(arguments)
      contains(errors, expected)
      assert.equal(1, status)
    end)
  end

  it("runs a mod's specs, and fails one on an assertion or on a script's error", function()
    folder:mod("wolves", {
      ["scripts/enemies/wolf.lua"] = function()
        local wolf = aggro.enemy("wolf", { health = 40 })
        function wolf.on.hurt(self)
          return self.data.pack.size
        end
      end,
      ["tests/wolf_spec.lua"] = function()
        local wolf
        before_each(function()
          wolf = aggro.world.spawn("wolf", vec3(0, 0, 0))
        end)
        it("is wrong", function()
          assert.equal(41, wolf:health())
        end)
        it("raises", function()
          wolf:hurt(1)
          aggro.sim.step()
        end)
        it("is fresh", function()
          assert.same({ { wolf }, 0, 1 }, { aggro.world.actors(), aggro.world.tick(), wolf:id() })
        end)
      end,
    })
    for _, arguments in ipairs({
      "test wolves",
      "test --mod wolves",
      "test wolves/tests/wolf_spec.lua",
    }) do
      local output, _, status = folder:run(arguments)
      contains(output, "wolves/tests/wolf_spec.lua:6: expected 41, got 40")
      contains(output, "wolves/scripts/enemies/wolf.lua:3: attempt to index")
      contains(output, "\n1 passed, 2 failed\n")
      assert.equal(1, status)
    end
  end)

  it("plays a fight offscreen when there is no display", function()
    local output, errors, status = folder:run("")
    contains(errors, "There is no display")
    contains(output, "base:robot #1: idle -> chase (saw the player)")
    contains(output, "base:robot #1: chase -> attack (in range)")
    contains(output, "patrol -> found_player (saw a foe)")
    contains(output, "-> backoff (was attacked)")
    assert.equal(0, status)
    assert.is_true(folder:share("aggro-demo.png", "b > r + 0.1", "1280x100+0+0") > 0.5) -- sky
    assert.is_true(folder:share("aggro-demo.png", "r > 0.6 && b < 0.25", "300x300+490+250") > 0.01) -- robot
  end)
end)
