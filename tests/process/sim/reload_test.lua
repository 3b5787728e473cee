local support = require "support"

local FILE = "a/scripts/enemies/e.lua"

describe("a reload", function()
  local folder

  local function run(script)
    return folder:sim("--mod a", function()
      floor()
      local e, other = world.spawn("a:e", vec3()), world.spawn("a:other", vec3(5, 0, 0))
      sim.step(10)
      script(e, other)
    end)
  end

  before_each(function()
    folder = support.folder()
    folder:mod("a", {
      ["scripts/helper.lua"] = 'return { word = "old helper" }',
      ["scripts/enemies/e.lua"] = function()
        local helper, word = require "helper", "old local"
        local e = aggro.enemy(
          "e",
          { start = "first", health = 10, speed = 1, data = { enters = 0, runs = 0, once = true } }
        )
        e.states.first = {
          enter = function(self)
            self.data.enters, self.data.once = self.data.enters + 1, nil
            return "second"
          end,
        }
        e.states.second = {
          update = function(self)
            self.data.said = word .. ", " .. helper.word
          end,
          run = function(self)
            self.data.runs = self.data.runs + 1
            self:move(vec3(0, 0, 1))
            self:wait(99)
          end,
        }
        function e.on.reloaded(self)
          self.data.told = true
        end
        aggro.on("ping", function()
          aggro.storage.pings = (aggro.storage.pings or 0) + 1
          print("pings", aggro.storage.pings)
        end)
      end,
      ["scripts/enemies/other.lua"] = function()
        aggro.enemy("other", { start = "s", data = { runs = 0 } }).states.s = {
          run = function(self)
            self.data.runs = self.data.runs + 1
            self:wait(99)
          end,
        }
      end,
    })
  end)
  after_each(function()
    folder:remove()
  end)

  it("brings new code and props, and keeps place, health, state and data", function()
    assert.equal(
      "true\t7\tsecond\tkept\t5\nnew local, new helper\t1\ttrue\tnil\t3.0\n",
      (
        run(function(e)
          e:hurt(3)
          e.state_data.note = "kept"
          local before = e:position()
          edit(FILE, "old local", "new local")
          edit(FILE, "speed = 1", "speed = 3")
          edit(FILE, "enters = 0", "fresh = 5, enters = 0")
          edit("a/scripts/helper.lua", "old", "new")
          assert(sim.reload())
          print(e:position() == before, e:health(), e:state(), e.state_data.note, e.data.fresh)
          sim.step(30)
          print(
            e.data.said,
            e.data.enters,
            e.data.told,
            e.data.once,
            ("%.1f"):format(e:velocity().z)
          )
        end)
      )
    )
  end)

  it("restarts run only where the type, or what it requires, changed", function()
    assert.equal("1\t1\n2\t1\n", (run(function(e, other)
      assert(sim.reload())
      sim.step()
      print(e.data.runs, other.data.runs)
      edit("a/scripts/helper.lua", "old", "new")
      assert(sim.reload())
      sim.step()
      print(e.data.runs, other.data.runs)
    end)))
  end)

  it("never doubles a handler, and drops one that was deleted", function()
    assert.equal(
      "pings\t1\n",
      select(
        2,
        run(function()
          for _ = 1, 10 do
            assert(sim.reload())
          end
          aggro.emit("ping")
          sim.step()
          edit(FILE, 'aggro.on("ping"', 'aggro.on("pong"')
          assert(sim.reload())
          aggro.emit("ping")
          sim.step()
        end)
      )
    )
  end)

  for name, case in pairs({
    ["a syntax error"] = {
      line = "e.states.second",
      says = "unexpected symbol",
      fault = function()
        edit(FILE, "e.states.second = {", "e.states.second = = {")
      end,
    },
    ["a prop of the wrong kind"] = {
      line = "aggro.enemy",
      says = 'a:e: "speed" must be a number',
      fault = function()
        edit(FILE, "speed = 1", "speed = true")
      end,
    },
    ["a type has gone"] = {
      line = "aggro.enemy",
      says = "a:e is no longer defined",
      fault = function()
        io.open(FILE, "w"):close()
      end,
    },
  }) do
    it("is refused whole after " .. name, function()
      local expected = folder:place(FILE, case.line) .. ": " .. case.says
      local output = run(function(e)
        edit("a/scripts/helper.lua", "old", "new")
        case.fault()
        print(sim.reload())
        sim.step()
        print(e.data.said, e.data.told)
      end)
      support.contains(output, "nil\t" .. expected)
      support.contains(output, "\nold local, old helper\tnil\n")
    end)
  end

  it("sends an actor whose state is gone to its start", function()
    assert.equal("first\tits state is gone\t2\n", (run(function(e)
      edit(FILE, 'return "second"', "")
      edit(FILE, "e.states.second", "e.states.third")
      assert(sim.reload())
      sim.step()
      print(e:state(), e:history()[2].reason, e.data.enters)
    end)))
  end)

  it("keeps a sim script's own types and handlers", function()
    assert.equal("heard\nnew local, old helper\t9\n", (run(function()
      aggro.enemy("mine", { extends = "a:e", health = 9 })
      aggro.on("hello", function()
        print("heard")
      end)
      local mine = world.spawn("mine", vec3(9, 0, 0))
      edit(FILE, "old local", "new local")
      assert(sim.reload())
      aggro.emit("hello")
      sim.step(2)
      print(mine.data.said, mine:health())
    end)))
  end)
end)
