local holding = require "holding"
local scene = require "spec.scene"
local step = aggro.sim.step

describe("a <close> variable", function()
  local log, kind

  local function guard(name)
    return function(_, problem)
      table.insert(log, problem and name .. ": " .. problem or name)
    end
  end

  local function spawn()
    local actor = aggro.world.spawn("holder", vec3())
    step(2)
    assert.same({}, log)
    return actor
  end

  before_each(function()
    scene.floor()
    log, kind = {}, aggro.actor("holder", { start = "hold", health = 10 })
    kind.states.idle = {}
    kind.states.hold = {
      run = function(self)
        holding(guard("outer"), function()
          pcall(holding, guard("inner"), function()
            self:wait(9)
          end)
        end)
      end,
      exit = function()
        table.insert(log, "exit")
      end,
    }
  end)

  for name, leave in pairs({
    ["its state is left"] = function(actor)
      actor:go("idle")
    end,
    ["its actor dies"] = function(actor)
      actor:hurt(10)
    end,
    ["its actor is removed"] = function(actor)
      actor:remove()
    end,
  }) do
    it("in a run is closed once, before exit, when " .. name, function()
      leave(spawn())
      step(2)
      assert.same({ "inner", "outer", "exit" }, log)
    end)
  end

  it("in a run is closed when the level changes", function()
    spawn()
    scene.floor()
    assert.same({ "inner", "outer" }, log)
  end)

  it("in a run that removes its own actor is closed at its next yield", function()
    kind.states.hold.run = function(self)
      holding(guard("held"), function()
        self:wait(0.1)
        self:remove()
        coroutine.yield("idle")
      end)
    end
    spawn()
    step(10)
    assert.same({ "exit", "held" }, log)
  end)

  it("can use its actor, and even remove it", function()
    kind.states.hold.run = function(self)
      holding(function()
        table.insert(log, self:state())
        self:remove()
      end, function()
        self:wait(9)
      end)
    end
    local actor = spawn()
    actor:go("idle")
    assert.same({ "hold" }, log)
    assert.is_false(actor:exists())
  end)

  it("is closed with the error that ends a coroutine.wrap", function()
    assert.has_error(
      coroutine.wrap(function()
        holding(guard("held"), function()
          error("oops", 0)
        end)
      end),
      "oops"
    )
    assert.same({ "held: oops" }, log)
  end)

  it("cannot overflow the stack by closing a chain of coroutines", function()
    local last = coroutine.create(print)
    for _ = 1, 50000 do
      local before = last
      last = coroutine.create(holding)
      coroutine.resume(last, function()
        assert(coroutine.close(before))
      end, coroutine.yield)
    end
    assert.matches("too many coroutines are closing", select(2, coroutine.close(last)))
  end)
end)
