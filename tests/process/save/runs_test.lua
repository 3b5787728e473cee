-- A `run` goes on across a save and a load.
local source = require "source"
local support = require "support"

local BYTES = support.project .. "/tests/process/save/fixtures/bytes.lua"

-- Each notes what it does. Every line of a story must come on the same tick, however it is interrupted.
local STORIES =
  { "loops", "helpers", "closures", "errors", "objects", "coroutines", "listeners", "waits" }

local function story_of(name)
  return support.read("tests/process/save/fixtures/stories/" .. name .. ".lua")
end

local TELLER = source.text(function()
  -- luacheck: ignore ATTACKS Counter note pause self
  local ATTACKS, Counter = { { name = "jab" }, { name = "hook" } }, {}
  Counter.__index = Counter
  function Counter:add(actor)
    actor:wait(0)
    self.n = self.n + 1
  end
  local function note(...)
    local words = table.pack(...)
    for i = 1, words.n do
      words[i] = tostring(words[i])
    end
    aggro.storage.log = (aggro.storage.log or "")
      .. aggro.world.tick()
      .. ": "
      .. table.concat(words, " ")
      .. "\n"
  end
  local function pause(self, value)
    self:wait(0.03)
    return value
  end
  local teller = aggro.actor(
    "teller",
    { model = "base:models/robot.glb", start = "tell", list = { { "p" }, { "q" } } }
  )
  teller.states.over = {}
  teller.states.tell = {
    run = function(self)
      -- the story

      return "over"
    end,
  }
end)

local function start()
  floor()
  world.spawn("m:teller", vec3(), { own = { 1 } })
end

local function finish()
  assert(sim.step_until(function()
    return world.actors()[1]:state() == "over"
  end, 300))
  assert(#sim.errors() == 0, sim.errors()[1])
  io.write(require("m:steps").log())
end

local function load_whole()
  assert(select("#", assert(sim.load("a.save"))) == 1, "it warned")
end

describe("a run", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function write(story, preface)
    folder:mod("m", {
      ["scripts/enemies/teller.lua"] = (preface or "")
        .. source.replace(TELLER, "-- the story", source.text(story)),
      ["scripts/late.lua"] = function()
        local WORD = { "late" }
        return function(self)
          local word = WORD
          self:wait(0.03)
          return word == WORD
        end
      end,
      ["scripts/steps.lua"] = function()
        local function step(self)
          self:wait(0)
        end
        return {
          pace = function(self, n)
            for _ = 1, n do
              step(self)
            end
            return n
          end,
          log = function()
            return aggro.storage.log
          end,
        }
      end,
    })
  end

  for _, name in ipairs(STORIES) do
    local story = story_of(name)
    it("goes on through " .. name .. ", from any tick and in any process", function()
      write(story)
      local whole = folder:sim("--mod m", function()
        start()
        finish()
      end)
      assert.is_true(support.count(whole, "\n") >= 3)
      local function every_tick()
        start()
        repeat
          sim.step()
          assert(sim.save("a.save") and sim.save(world.tick() .. ".save"))
          load_whole()
          assert(sim.save("b.save") and io.open("a.save"):read("a") == io.open("b.save"):read("a"))
        until world.actors()[1]:state() == "over" or world.tick() == 300
        io.open("last", "w"):write(world.tick()):close()
        finish()
      end
      assert.equal(whole, (folder:sim("--mod m", every_tick)))

      write(
        story,
        source.text(function()
          -- A later build.
          local added = {}
          local function unused() -- luacheck: ignore unused
            return added
          end
        end)
      )
      local last = tonumber(folder:read("last"))
      for _, tick in ipairs({ math.floor(last / 2), last - 1 }) do
        folder:shell(("cp %d.save a.save"):format(tick))
        assert.equal(whole, (folder:sim("--mod m", function()
          load_whole()
          finish()
        end)))
      end
    end)
  end

  it("that has outlived a reload goes on", function()
    write(story_of("objects"))
    folder:write("m/scripts/enemies/other.lua", "local a = 1")
    local output = folder:sim("--mod m", function()
      start()
      sim.step()
      edit("m/scripts/enemies/other.lua", "1", "2")
      assert(sim.reload() and sim.save("a.save"))
      load_whole()
      finish()
    end)
    assert.equal(
      folder:sim("--mod m", function()
        start()
        finish()
      end),
      output
    )
  end)

  it("starts again with a warning if its own code, or a call that it is in, has changed", function()
    local function story(self, note, ATTACKS)
      note("top", ATTACKS[1].name)
      require("steps").pace(self, 5)
      note("end", ATTACKS[1].name)
    end
    local function after(file, old, new)
      write(story)
      folder:sim("--mod m", function()
        start()
        sim.step(2)
        assert(sim.save("a.save"))
      end)
      folder:sim("", function()
        edit("m/scripts/" .. file, old, new)
      end)
      return (
        folder:sim("--mod m", function()
          print(select(2, assert(sim.load("a.save"))))
          finish()
        end)
      )
    end
    local again =
      'The run of "tell" of m:teller starts again: its code has changed.\n1: top jab\n3: top jab\n'
    assert.equal(again .. "9: end jab\n", after("enemies/teller.lua", "self, 5", "self, 6"))
    assert.equal(again .. "8: end jab\n", after("steps.lua", "wait(0)", "wait(0.01)"))
    assert.equal("\n1: top jab\n6: end poke\n", after("enemies/teller.lua", "jab", "poke"))
    assert.equal("\n1: top jab\n6: end jab\n", after("enemies/teller.lua", "0.03", "0.5"))
  end)

  it("that cannot be saved starts again, and costs no other its place", function()
    local output = folder:sim("", function()
      floor()
      local kind, starts = aggro.actor("kind", { movement = "none" }), {}
      local function state(name, body)
        kind.states[name] = {
          run = function(self)
            starts[#starts + 1] = name
            body(self)
          end,
        }
        world.spawn("kind", vec3(), { start = name })
      end
      state("sorting", function(self)
        table.sort({ 1, 2 }, function()
          self:wait(9)
        end)
      end)
      state("indexing", function(self)
        return setmetatable({}, {
          __index = function()
            self:wait(9)
          end,
        }).x
      end)
      state("text", function(self)
        local made = load("return 1")
        self:wait(9)
        made()
      end)
      state("outside", function(self)
        local run = os.execute
        self:wait(9)
        run("touch ran")
      end)
      state("loading", function(self)
        local compile = load
        self:wait(9)
        compile("")
      end)
      state("deep", function(self)
        local function down(n)
          if n == 0 then
            self:wait(9)
          else
            down(n - 1)
          end
        end
        down(2000)
      end)
      state("fine", function(self)
        local chain = {}
        for _ = 1, 50000 do
          chain = { chain }
        end
        self:wait(9)
      end)
      sim.step(2)
      starts = {}
      assert(sim.save("a.save"))
      print(select(2, assert(sim.load("a.save"))))
      sim.step(2)
      print(table.concat(starts, " "))
    end)
    assert.equal(
      [[
The run of "sorting" of script:kind starts again: it waited within a metamethod, a sort, or code that is not from a file.
The run of "indexing" of script:kind starts again: it waited within a metamethod, a sort, or code that is not from a file.
The run of "text" of script:kind starts again: it holds a function that is not from a script's file, which cannot be saved.
The run of "outside" of script:kind starts again: it holds what reaches outside the game.
The run of "loading" of script:kind starts again: it holds what reaches outside the game.
The run of "deep" of script:kind starts again: it was over 1000 calls deep.
sorting indexing text outside loading deep
]],
      output
    )
  end)

  it("shares its locals with another's, as before the load", function()
    local output = folder:sim("", function()
      floor()
      local kind = aggro.actor("kind", { movement = "none", start = "on" })
      kind.states.on = {
        run = function(self)
          local count = 0
          if self:id() == 2 then
            self:send(world.actors()[1], "take", {
              add = function()
                count = count + 1
              end,
            })
            self:wait(0.2)
            print(count)
          else
            local add = self:wait_event("take").add
            for _ = 1, 5 do
              self:wait(0)
              add()
            end
          end
          self:wait(9)
        end,
      }
      world.spawn("kind", vec3())
      world.spawn("kind", vec3())
      sim.step(4)
      assert(sim.save("a.save"))
      load_whole()
      sim.step(20)
    end)
    assert.equal("5\n", output)
  end)

  it("is not closed by a load, nor is any of it run", function()
    write(story_of("guarded"))
    local _, errors = folder:sim("--mod m", function()
      start()
      sim.step(2)
      assert(sim.save("a.save"))
      load_whole()
      load_whole()
    end)
    assert.equal("top\n", errors)
  end)

  it("is refused at any place but its wait, and with any counter that is not a number", function()
    write(function(self, note)
      for _ = 1001, 1003 do
        note("before")
        self:wait(1)
        note("after")
      end
    end)
    local output = folder:sim("--mod m", function()
      start()
      sim.step(2)
      assert(sim.save("a.save"))
      local bytes = dofile(BYTES)
      local good = bytes.read("a.save")
      local function try(text)
        bytes.write("b.save", bytes.signed(text))
        return select(2, assert(sim.load("b.save"))) or "went on"
      end
      local place = assert(good:match("\0\2\5.\2().\5.\2" .. ("[\128-\255]"):rep(7)))
      for at = 0, 63 do
        if at * 2 ~= good:byte(place) then print(try(bytes.put(good, place, at * 2))) end
      end
      print(try((good:gsub("(\2\210\15)\2\4", "%1\5\0"))), try(good))
    end)
    assert.equal(64, support.count(output, "starts again: its record is damaged"))
    assert.equal(1, support.count(output, "went on"))
  end)

  it("that has been tampered with never crashes the game", function()
    write(
      story_of("errors"):gsub("^note%(pcall%(function.-\nend%)%)\n", "") .. story_of("closures")
    )
    local output = folder:sim("--mod m", function()
      start()
      local bytes, warned = dofile(BYTES), 0
      for round = 1, 400 do
        if round % 20 == 1 then
          assert(round == 1 or sim.load("a.save"))
          sim.step()
          assert(sim.save("a.save"))
        end
        local good = bytes.read("a.save")
        math.randomseed(round)
        local at = math.random(#good - 330, #good - 8)
        bytes.write("b.save", bytes.signed(bytes.put(good, at, math.random(0, 40))))
        local loaded, said = sim.load("b.save")
        if loaded and said then warned = warned + 1 end
        sim.step(3)
      end
      print(warned)
    end)
    assert.is_true(tonumber(output) > 20, output)
  end)
end)
