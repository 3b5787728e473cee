local scene = require "spec.scene"
local step = aggro.sim.step

describe("states", function()
  local log, actor, kind

  local function logs(text, answer, reason)
    return function()
      table.insert(log, text)
      return answer, reason
    end
  end

  before_each(function()
    scene.floor()
    log = {}
    kind = aggro.actor("machine", { start = "a", health = 10 })
    kind.states.a = { enter = logs("enter a"), exit = logs("exit a") }
    kind.states.b = { enter = logs("enter b"), exit = logs("exit b") }
  end)

  local function spawn()
    actor = aggro.world.spawn("machine", vec3(0, 0, 0))
  end

  it("gets spawned, then enter, then run, then update", function()
    kind.on.spawned, kind.states.a.update, kind.states.a.run =
      logs("spawned"), logs("update"), logs("run")
    spawn()
    assert.equal("a", actor:state())
    assert.same({}, log)
    step()
    assert.same({ "spawned", "enter a", "run", "update" }, log)
  end)

  it("changes when a callback returns a name, and records why", function()
    kind.states.a.update, kind.states.b.run = logs("update a", "b", "because"), logs("run b")
    spawn()
    step()
    assert.same({ "enter a", "update a", "exit a", "enter b", "run b" }, log)
    assert.same({ { tick = 1, from = "a", to = "b", reason = "because" } }, actor:history())
    step(30)
    assert.equal(0.5, actor:state_time())
  end)

  it("lets go wait until the callback has returned", function()
    kind.states.a.update = function(self)
      self:go("b")
      table.insert(log, "still " .. self:state())
    end
    spawn()
    step()
    assert.same({ "enter a", "still a", "exit a", "enter b" }, log)
  end)

  it("does nothing on naming the current state", function()
    kind.states.a.update = function()
      return "a"
    end
    spawn()
    step(3)
    actor:go("a")
    assert.same({ "enter a" }, log)
  end)

  it("empties state_data on a change, and keeps data", function()
    spawn()
    step()
    actor.data.kept, actor.state_data.lost = 1, 2
    actor:go("b")
    assert.same({ { kept = 1 }, {} }, { actor.data, actor.state_data })
  end)

  it("runs exit on removal, and then says when the actor went", function()
    spawn()
    step(7)
    actor:remove()
    assert.same({ "enter a", "exit a" }, log)
    assert.same({ false, false }, { actor:exists(), actor:alive() })
    assert.error_matches(function()
      actor:position()
    end, "states_spec.lua:%d+: .*machine #1 was removed at tick 7")
    assert.error_matches(function()
      actor:state()
    end, "removed at tick 7")
  end)

  it("never mistakes a new actor for a removed one", function()
    spawn()
    local old = actor
    old:remove()
    step()
    spawn()
    assert.is_false(old:exists())
    assert.are_not.equal(old, actor)
  end)

  it("suggests the nearest state and method", function()
    kind.states.chase = {}
    spawn()
    assert.error_matches(function()
      actor:go("chace")
    end, 'machine has no state "chace" %(did you mean "chase"%?%)')
    assert.error_matches(function()
      actor:mvoe_to(actor)
    end, 'did you mean "move_to"')
    assert.error_matches(function()
      actor.stop()
    end, "call it with a colon")
    assert.error_matches(function()
      actor:move_to(5)
    end, "argument #1 %(place%) must be an actor or a vec3, not 5")
    assert.error_matches(function()
      actor:teleport(vec3(0 / 0, 0, 0))
    end, "finite")
  end)

  it("calls actors in spawn order, even in reused slots", function()
    kind.states.a = {
      update = function(self)
        table.insert(log, self:id())
      end,
    }
    for _ = 1, 3 do
      spawn()
    end
    aggro.world.actors()[1]:remove()
    step()
    spawn()
    log = {}
    step()
    assert.same({ 2, 3, 4 }, log)
  end)

  describe("run", function()
    local function ticks_of(body)
      kind.states.a = {
        run = function(self)
          local result = body(self)
          table.insert(log, { aggro.world.tick(), result })
          self:wait(math.huge)
        end,
      }
      spawn()
    end

    it("waits whole ticks, and at least one", function()
      ticks_of(function(self)
        self:wait(0.5)
        self:wait(0)
      end)
      step(40)
      assert.same({ { 32 } }, log)
    end)

    it("starts again when it ends without naming a state", function()
      kind.states.a = { run = logs("run") }
      spawn()
      step(3)
      assert.equal(3, #log)
    end)

    it("waits for a move, and gives its status", function()
      ticks_of(function(self)
        self:move_to(vec3(2, 0, 0))
        return self:wait_move()
      end)
      step(120)
      assert.equal("arrived", log[1][2])
      assert.near(70, log[1][1], 10)
    end)

    it("waits for a test, or for time to run out", function()
      ticks_of(function(self)
        return {
          self:wait_until(function()
            return aggro.world.tick() >= 5
          end, 1),
          self:wait_until(function() end, 0.5),
        }
      end)
      step(60)
      assert.same({ { 35, { true, false } } }, log)
    end)

    it("waits for an event, or for time to run out", function()
      ticks_of(function(self)
        return { self:wait_event("ping").count, self:wait_event("ping", 0.5) }
      end)
      step(10)
      aggro.emit("ping", { count = 4 })
      step(60)
      assert.same({ { 41, { 4 } } }, log)
    end)

    it("is abandoned when the state changes", function()
      ticks_of(function(self)
        self:wait(1)
      end)
      step(5)
      actor:go("b")
      step(120)
      assert.same({ "enter b" }, log)
    end)

    it("is the only place to wait", function()
      spawn()
      assert.error_matches(function()
        actor:wait(1)
      end, "only in a state's run")
    end)
  end)

  it("has as many ticks in a second as aggro.tick_rate says", function()
    scene.floor()
    local before = aggro.world.time()
    aggro.sim.step(aggro.tick_rate)
    assert.near(1, aggro.world.time() - before, 1e-9)
  end)
end)
