local source = require "source"
local support = require "support"
local contains, count = support.contains, support.count

describe("mods", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("load after what they depend on, and then by name", function()
    local files = function(name)
      return { ["scripts/init.lua"] = ('print("%s")'):format(name) }
    end
    folder:mod("a", files("a"), 'dependencies = { "c >= 1.0", "? absent" }')
    folder:mod("b", files("b"))
    folder:mod("c", files("c"), 'dependencies = { "base" }')
    assert.equal("c\na\nb\n", select(2, folder:sim("--mod b --mod a --mod c", "")))
  end)

  it("are left out, with the reason, when they cannot load", function()
    folder:mod("needy", {}, 'dependencies = { "absent" }')
    folder:mod("fussy", {}, 'dependencies = { "base >= 9" }')
    folder:mod("loop", {}, 'dependencies = { "loop" }')
    folder:mod("future", {}, "api = 2")
    folder:write("torn/mod.lua", "return {")
    folder:mod(
      "fine",
      { ["scripts/enemies/a.lua"] = "aggro.enemy(", ["scripts/enemies/b.lua"] = 'aggro.enemy("b")' }
    )
    local output, errors = folder:sim(
      "--mod needy --mod fussy --mod loop --mod future --mod torn --mod fine",
      'print(#sim.errors(), world.spawn("fine:b", vec3()):type())'
    )
    assert.equal("6\tfine:b\n", output)
    for _, part in ipairs({
      'needy needs the mod "absent"',
      "fussy needs base >= 9, and found 0.1.0",
      "depend on each other",
      "future/mod.lua needs api 2",
      "torn/mod.lua:1:",
      "fine/scripts/enemies/a.lua:1:",
    }) do
      contains(errors, part)
    end
  end)

  it("have their own globals, libraries and random numbers", function()
    folder:mod("a", {
      ["scripts/init.lua"] = function()
        secret, string.upper = 1, nil -- luacheck: ignore secret string

        aggro.on("go", function()
          math.random()
        end)
      end,
    })
    folder:mod("b", {
      ["scripts/init.lua"] = function()
        aggro.on("go", function()
          print(rawget(_G, "secret"), string.upper("b"), io, aggro.sim, math.random(1000000))
        end)
      end,
    })
    local script = source.text(function()
      aggro.emit("go")
      sim.step()
    end)
    local _, alone = folder:sim("--mod b", script)
    contains(alone, "nil\tB\tnil\tnil\t")
    assert.equal(alone, select(2, folder:sim("--mod a --mod b", script)))
    assert.are_not.equal(alone, select(2, folder:sim("--seed 2 --mod b", script)))
  end)

  it("extend a type in a later file, patch another mod's, and keep its model", function()
    folder:mod("a", {
      ["scripts/enemies/alpha.lua"] = 'aggro.enemy("alpha", { extends = "zeta" })',
      ["scripts/enemies/zeta.lua"] = 'aggro.enemy("zeta", { extends = "base:robot" })',
    })
    folder:mod("b", {
      ["scripts/init.lua"] = function()
        local props = aggro.patch("base:robot").props
        props.health = props.health + 1
      end,
    })
    assert.same({ "51\t1.63\t0\n", "" }, {
      folder:sim("--mod a --mod b", function()
        assert(sim.reload())
        local alpha = world.spawn("a:alpha", vec3())
        print(alpha:health(), ("%.2f"):format(alpha:socket("eye").y), #sim.errors())
      end),
    })
  end)

  for _, code in ipairs({
    "math.random()",
    "aggro.world.spawn('base:crate', vec3())",
    "aggro.storage.x = 1",
    "aggro.world.data.x = 1",
  }) do
    it("may not, at a file's top level: " .. code, function()
      folder:mod("a", { ["scripts/init.lua"] = "\n" .. code })
      assert.matches(
        "^a/scripts/init.lua:2: .* cannot be used at a file's top level",
        select(2, folder:sim("--mod a", ""))
      )
    end)
  end

  it("read scripts however they were saved", function()
    folder:mod("a", {
      ["scripts/enemies/marked.lua"] = "\239\187\191-- é\r\n\r\nerror('here')\r\n",
      ["scripts/enemies/wide.lua"] = "\255\254-\0-\0",
      ["scripts/enemies/compiled.lua"] = string.dump(function() end),
      ["scripts/enemies/._junk.lua"] = "\0\5\22\7",
    })
    local output, errors = folder:sim("--mod a", "print(#sim.errors())")
    contains(errors, "a/scripts/enemies/marked.lua:3: here")
    contains(errors, "a/scripts/enemies/wide.lua is UTF-16")
    contains(errors, "a/scripts/enemies/compiled.lua is compiled Lua")
    assert.equal("3\n", output)
  end)

  describe("that go wrong", function()
    -- Ten actors count their ticks. The first does `fault` on each.
    local function run_with(callback, fault)
      folder:mod("a", {
        ["scripts/enemies/e.lua"] = source.replace(function()
          local e = aggro.enemy("e", { start = "fine", data = { ticks = 0 } })
          e.states.bad = {
            [callback] = function(self) -- luacheck: ignore self
              -- the fault
            end,
          }
          e.states.fine = {
            update = function(self)
              self.data.ticks = self.data.ticks + 1
            end,
          }
        end, "-- the fault", fault),
      })
      local output, errors = folder:sim("--mod a", function()
        floor()
        for i = 1, 10 do
          world.spawn("a:e", vec3(i, 0, 0), { start = (i == 1 or i == 5) and "bad" or nil })
        end
        sim.step(30)
        local ticks = 0
        for _, actor in ipairs(world.actors()) do
          ticks = ticks + actor.data.ticks
        end
        print(ticks, #sim.errors())
      end)
      assert.equal("240\t1\n", output)
      return errors
    end

    for _, callback in ipairs({ "update", "run", "enter" }) do
      it("in " .. callback .. " are reported once, and stop nobody else", function()
        local errors = run_with(callback, "local x = self.data.missing.field")
        assert.equal(
          1,
          count(errors, "a/scripts/enemies/e.lua:4: attempt to index a nil value (field 'missing')")
        )
        contains(errors, ('in %s of a:e #1, in state "bad"'):format(callback))
      end)
    end

    for fault, expected in pairs({
      ['return "fien"'] = 'e.lua:4: e has no state "fien" (did you mean "fine"?)',
      ["error({})"] = "e.lua:4: an error that is not text",
      ["return self:wait(1)"] = "e.lua:4: actor:wait can be used only in a state's run",
      ["table.sort({ {}, {} })"] = "e.lua:4: attempt to compare",
      ["local function f() return f() + 1 end f()"] = "e.lua:4: stack overflow",
      ["local function f(n) while n > 3000 do end return f(n + 1) + 1 end f(1)"] = "is this recursion endless?",
      ["while true do pcall(function() while true do end end) end"] = "e.lua:4: stopped after 0.6 s",
      ["coroutine.wrap(function() while true do end end)()"] = "e.lua:4: stopped after",
      ["xpcall(function() while true do end end, function() while true do end end) self:stop()"] = "e.lua:4: stopped after",
      ["local s = ('x'):rep(2 ^ 30)"] = "e.lua:3: not enough memory",
    }) do
      it("are caught at: " .. fault, function()
        contains(run_with("update", fault), expected)
      end)
    end

    it("in an endless run are stopped", function()
      contains(run_with("run", "while true do self:position() end"), "e.lua:4: stopped after")
    end)

    it("by changing state for ever are stopped", function()
      contains(
        select(
          2,
          folder:sim("", function()
            local e = aggro.actor("e", { start = "a" })
            e.states.a, e.states.b =
              {
                enter = function()
                  return "b"
                end,
              }, {
                enter = function()
                  return "a"
                end,
              }
            world.spawn("e", vec3())
            sim.step(2)
          end)
        ),
        "changed state 16 times in a row"
      )
    end)

    it("by misspelling a callback are told", function()
      folder:mod("a", {
        ["scripts/init.lua"] = function()
          aggro.enemy("e").states.idle = {
            updat = function() end,
          }
        end,
      })
      contains(
        select(2, folder:sim("--mod a", "")),
        'init.lua:2: a:e: a state has no "updat" (did you mean "update"?)'
      )
    end)
  end)
end)
