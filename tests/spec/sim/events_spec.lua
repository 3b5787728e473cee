local scene = require "spec.scene"
local step = aggro.sim.step

describe("events", function()
  local log, kind

  local function note(self, event)
    table.insert(log, ("%s to %d"):format(event.name, self:id()))
  end

  local function spawn(x, props)
    return aggro.world.spawn("hearer", vec3(x, 0, 0), props)
  end

  before_each(function()
    scene.floor()
    log, kind = {}, aggro.actor("hearer", { start = "idle", health = 30 })
    kind.states.idle, kind.states.other = { on = {} }, {}
    kind.on.ping = note
  end)

  it("arrive on the next tick, with the data, the name and the sender", function()
    kind.on.ping = function(_, event)
      table.insert(log, { aggro.world.tick(), event })
    end
    local from, to = spawn(0), spawn(2)
    kind.states.idle.update = function(self)
      if self == from and aggro.world.tick() == 3 then self:send(to, "ping", { count = 2 }) end
    end
    step(10)
    assert.same({ { 4, { name = "ping", sender = from, count = 2 } } }, log)
  end)

  it("reach aggro.on and the others within the radius", function()
    local from = spawn(0)
    spawn(4)
    spawn(6)
    local handle = aggro.on("ping", function()
      table.insert(log, "heard")
    end)
    from:emit("ping", nil, 5)
    from:emit("ping")
    step()
    handle:cancel()
    aggro.emit("ping")
    step()
    assert.same({ "heard", "ping to 2", "heard", "ping to 1", "ping to 2", "ping to 3" }, log)
  end)

  for answer, expected in pairs({ other = 0, [false] = 0, [true] = 1 }) do
    it(
      ("reach the type's handler %d times after the state's gave %s"):format(expected, answer),
      function()
        kind.states.idle.on.ping = function()
          return answer
        end
        spawn(0)
        aggro.emit("ping")
        step()
        assert.equal(expected, #log)
      end
    )
  end

  it("give each receiver its own copy", function()
    kind.on.ping = function(_, event)
      table.insert(log, event.count)
      event.count = 0
    end
    spawn(0)
    spawn(2)
    aggro.emit("ping", { count = 5 })
    step()
    assert.same({ 5, 5 }, log)
  end)

  it("can be sent later, and cancelled", function()
    local actor = spawn(0)
    actor:after(0.5, "ping")
    assert.is_true(actor:cancel(actor:after(0.25, "ping")))
    step(29)
    assert.same({}, log)
    step()
    assert.same({ "ping to 1" }, log)
  end)

  it("tell of touching and parting", function()
    kind.on.touched, kind.on.untouched = note, note
    spawn(0, { movement = "none", solid = false })
    local walker = scene.actor(vec3(-3, 0, 0))
    walker:move_to(vec3(3, 0, 0))
    step(200)
    assert.same({ "touched to 1", "untouched to 1" }, log)
    assert.equal(walker, aggro.sim.events("touched")[1].actor)
  end)

  describe("of damage", function()
    it("let hurting change the amount at once", function()
      kind.on.hurting = function(_, event)
        event.amount = event.amount / 2
      end
      local victim, source = spawn(0), spawn(2)
      assert.equal(5, victim:hurt(10, source, { kind = "fire" }))
      assert.equal("25", tostring(victim:health()))
      assert.same(
        { { name = "hurt", sender = victim, amount = 5, source = source, kind = "fire" } },
        aggro.sim.events("hurt")
      )
      assert.equal(5, victim:heal(100))
    end)

    it("do not come to an actor without health", function()
      local ghost = scene.actor(vec3(0, 0, 0))
      assert.equal(0, ghost:hurt(10))
      assert.is_true(ghost:alive())
    end)

    it("end with one died, and removal", function()
      kind.on.hurt, kind.on.died = note, note
      kind.states.idle.exit = function()
        table.insert(log, "exit")
      end
      local victim = spawn(0)
      step()
      assert.same({ 30, 0 }, { victim:hurt(100), victim:hurt(100) })
      assert.is_false(victim:alive())
      step()
      assert.same({ "died to 1", "exit" }, log)
      assert.is_false(victim:exists())
    end)

    it("lead to the dead state if there is one, where no event comes", function()
      kind.states.dead = {
        update = function(self)
          self.data.ticks = (self.data.ticks or 0) + 1
        end,
      }
      local victim = spawn(0)
      victim:move_to(vec3(10, 0, 0))
      victim:hurt(30)
      aggro.emit("ping")
      step(3)
      assert.same(
        { "dead", 0, 3, "idle" },
        { victim:state(), victim:health(), victim.data.ticks, victim:move_status() }
      )
      assert.same({}, log)
    end)

    it("kill when small blows sum to the whole", function()
      local victim = spawn(0)
      for _ = 1, 90 do
        victim:hurt(20 / 60)
      end
      assert.is_false(victim:alive())
    end)
  end)
end)
