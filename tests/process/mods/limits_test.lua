-- Mods that go wrong: what is said about them, and that the game goes on.
local source = require "source"
local support = require "support"
local contains, count = support.contains, support.count

-- Line 1 of the mod that goes wrong.
local HEAD = source.one_line(function()
  -- luacheck: ignore helper
  local helper = require "helper"
  local e = aggro.enemy("e", { start = "s", reach = 1, data = { prey = {} } })
  local s = {}
  e.states.s = s
end)

describe("a mod", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  -- One actor of `bad` has this code. One of `good` counts its ticks, and needs memory to.
  local function run(code, ticks)
    ticks = ticks or 40
    folder:mod("bad", {
      ["scripts/helper.lua"] = "return { flank = function() end }",
      ["scripts/enemies/e.lua"] = HEAD .. "\n" .. source.text(code),
    })
    folder:mod("good", {
      ["scripts/init.lua"] = function()
        aggro.actor("e", { start = "s" }).states.s = {
          update = function(self)
            table.insert(self.data, ("x"):rep(100000))
          end,
        }
      end,
    })
    local output, errors = folder:sim("--mod bad --mod good", function()
      floor()
      world.spawn("bad:e", vec3())
      local good = world.spawn("good:e", vec3(9, 0, 0))
      sim.step(ticks)
      print(#good.data, #sim.errors(), #world.actors() < 10)
    end)
    assert.equal(ticks .. "\t1\ttrue\n", output, errors)
    return errors
  end

  it("that fails is shown once, with its line, actor, state, callers and count", function()
    local errors = run(function(s)
      local function bite(self)
        return self.data.prey.x.y
      end
      function s.update(self)
        bite(self)
      end
    end)
    assert.equal(
      [[
bad/scripts/enemies/e.lua:3: attempt to index a nil value (field 'x')
  3 | return self.data.prey.x.y
  in update of bad:e #1, in state "s"
  called from bad/scripts/enemies/e.lua:6
The error at line 3 of bad/scripts/enemies/e.lua happened 40 times.
]],
      errors
    )
  end)

  for code, nearest in pairs({
    ["self:move_too(vec3())"] = "move_to",
    ["helper.flnak()"] = "flank",
    ["return self.data.pery.x"] = "prey",
    ["return self.props.raech + 1"] = "reach",
    ["math.flor(1)"] = "floor",
    ["('x'):uper()"] = "upper",
    ["require 'helpr'"] = "helper",
    ["aggro.world.spawn('base:robto', vec3())"] = "base:robot",
    ["aggro.wrold.tick()"] = "world",
    ["self:sound('base:sounds/shoot.wav')"] = "base:sounds/shot.wav",
    ["self:set('model', 'base:models/knight.glb') self:play('wlak')"] = "walk",
    ["self:set('model', 'base:models/knight.glb') self:socket('hand_rigth')"] = "hand_right",
    ["return helpr"] = false,
  }) do
    it("that misspells in " .. code .. " is told the nearest name", function()
      local errors = run("function s.update(self) " .. code .. " end", 1)
      assert.matches("^bad/scripts/enemies/e.lua:2: ", errors)
      contains(
        errors,
        nearest and ('(did you mean "%s"?)'):format(nearest) or 'there is no global "helpr"'
      )
    end)
  end

  it("is named in full, however long its file's path", function()
    local path = "scripts/enemies/" .. ("long"):rep(20) .. ".lua"
    folder:mod("a", { [path] = "local x = nil + 1", [path:gsub("long", "torn")] = "x = = 1" })
    local _, errors = folder:sim("--mod a", "")
    contains(
      errors,
      "a/" .. path .. ":1: attempt to perform arithmetic on a nil value\n  1 | local x"
    )
    contains(
      errors,
      "a/" .. path:gsub("long", "torn") .. ":1: unexpected symbol near '='\n  1 | x = = 1"
    )
  end)

  it("that was pasted from a page is told of its no-break space", function()
    folder:mod("a", { ["scripts/init.lua"] = "local x\194\160= 1" })
    contains(
      select(2, folder:sim("--mod a", "")),
      "init.lua:1: unexpected symbol near '<\\194>' (text pasted from a page"
    )
  end)

  it("cannot put a terminal's controls in the log", function()
    local errors = run(function(s)
      function s.enter()
        error("\27[2J \155 \u{202e} %s é")
      end
    end, 1)
    contains(errors, "?[2J ? ??? %s é")
  end)

  for name, case in pairs({
    ["events that double"] = {
      function(_, e)
        function e.on.spawned(self)
          self:send(self, "x")
        end
        function e.on.x(self)
          self:send(self, "x")
          self:send(self, "x")
        end
      end,
      "this handler sent 20008 events in one tick",
    },
    ["timers, under pcall"] = {
      function(s)
        function s.run(self)
          while true do
            pcall(self.after, self, 9, "x")
          end
        end
      end,
      "sent 20008 events",
    },
    ["events to everyone"] = {
      function(s)
        aggro.on("x", function()
          aggro.emit("x")
          aggro.emit("x")
        end)
        function s.enter()
          aggro.emit("x")
        end
      end,
      "is it a storm?",
    },
    ["listeners that double"] = {
      function(_, e)
        local function f()
          aggro.on("x", f)
        end
        aggro.on("x", f)
        function e.on.spawned(self)
          for i = 1, 30 do
            self:after(i / 60, "go")
          end
        end
        function e.on.go()
          aggro.emit("x")
        end
      end,
      "one event can have 20000 aggro.on handlers",
    },
    ["spawns that double"] = {
      function(_, e)
        function e.on.spawned(self)
          for _ = 1, 2 do
            aggro.world.spawn("e", self:position())
          end
        end
      end,
      "is it a storm?",
    },
    ["spawns in a loop"] = {
      function(s)
        function s.update()
          while true do
            aggro.world.spawn("e", vec3())
          end
        end
      end,
      "stopped",
    },
    ["noises"] = {
      function(s)
        function s.update()
          while true do
            aggro.world.noise(vec3(), 9)
          end
        end
      end,
      "stopped",
    },
    ["memory that is kept"] = {
      function(s)
        function s.update(self)
          table.insert(self.data, ("x"):rep(1000):rep(30000))
        end
      end,
      "not enough memory; a mod may hold 512 MB",
    },
    ["a list with a false length"] = {
      function(s)
        function s.update()
          table.insert(
            setmetatable({}, {
              __len = function()
                return 2 ^ 53
              end,
            }),
            1,
            0
          )
        end
      end,
      "stopped after 0.6 s",
    },
    ["a loop in C round a metamethod"] = {
      function(s)
        function s.update()
          table.concat(setmetatable({}, { __index = table.concat }), "", 1, math.maxinteger)
        end
      end,
      "e.lua:2: ",
    },
    ["a long sort"] = {
      function(s)
        function s.update()
          local t = { ("x"):rep(500000):byte(1, -1) }
          t[1] = 999
          while true do
            table.sort(t)
          end
        end
      end,
      "stopped after 0.6 s",
    },
    ["one sort that would take hours"] = {
      function(s)
        function s.update()
          local t, text = {}, ("x"):rep(1000):rep(50000)
          for i = 1, 1e6 do
            t[i] = text
          end
          table.sort(t)
        end
      end,
      "stopped after 0.6 s",
    },
    ["a metamethod on a state"] = {
      function(s)
        function s.enter()
          setmetatable(s, {
            __index = function()
              while true do
              end
            end,
          })
        end
      end,
      "stopped after 0.6 s",
    },
  }) do
    it("is stopped at " .. name .. ", and the game goes on", function()
      local errors = run(source.one_line(case[1]))
      assert.matches("^bad/scripts/enemies/e.lua:2: ", errors)
      contains(errors, case[2])
    end)
  end

  it("that loads levels without end is stopped", function()
    folder:mod("a", {
      ["assets/levels/l.lua"] = "return {}",
      ["scripts/init.lua"] = function()
        aggro.on("go", function()
          while true do
            aggro.world.load("l")
          end
        end)
      end,
    })
    contains(
      select(
        2,
        folder:sim("--mod a", function()
          aggro.emit("go")
          sim.step(2)
        end)
      ),
      "this handler loaded 16 levels in one tick"
    )
  end)

  it("that loops as it loads is stopped, and the rest load", function()
    folder:write("a/mod.lua", "while true do end")
    folder:mod("b", {
      ["scripts/init.lua"] = function()
        aggro.enemy("e").states = setmetatable({}, {
          __pairs = function()
            while true do
            end
          end,
        })
      end,
    })
    local output, errors =
      folder:sim("--mod a --mod b", "print(world.spawn('base:crate', vec3()):type())")
    assert.equal("base:crate\n", output)
    assert.equal(2, count(errors, ": stopped after 0.6 s"))
    contains(errors, "a/mod.lua:1: stopped")
    contains(errors, folder:place("b/scripts/init.lua", "while true") .. ": stopped")
  end)

  it("cannot change what other mods share", function()
    folder:mod("a", {
      ["scripts/init.lua"] = function()
        for _, shared in ipairs({
          "",
          vec3(),
          _G,
          aggro,
          aggro.world,
          aggro.patch("base:robot").props,
        }) do
          assert(type(getmetatable(shared)) == "string")
          assert(not pcall(setmetatable, shared, {}))
        end
        assert(("").dump == nil)
        string.rep, table.insert, math.pi, aggro.world.spawn, vec3 = nil -- luacheck: ignore 12 532
      end,
    })
    folder:mod("b", {
      ["scripts/init.lua"] = 'print(("a"):rep(2), string.rep("b", 2), math.pi > 3, vec3().x, type(aggro.world.spawn))',
    })
    assert.equal("aa\tbb\ttrue\t0.0\tfunction\n", select(2, folder:sim("--mod a --mod b", "")))
  end)
end)
