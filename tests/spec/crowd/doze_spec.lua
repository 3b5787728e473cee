-- An `update` that dozes, and the library's states that do.
local chase = require "ai.chase"
local compose = require "ai.compose"
local melee = require "ai.melee"
local scene = require "spec.scene"
local stage = require "spec.ai.stage"
local stride = require "ai.stride"
local target = require "ai.target"

local sim = aggro.sim

describe("actor:doze", function()
  local calls

  local function sleeper(wake, wrap)
    local function update(self)
      calls = calls + 1
      return self:doze(update, wake and wake(self))
    end
    calls = 0
    local state = { update = wrap and wrap(update) or update, on = { poke = function() end } }
    local actor = stage.enemy(state, { sight_range = 10 })
    sim.step(2)
    calls = 0
    return actor
  end

  local function calls_in(ticks)
    calls = 0
    sim.step(ticks)
    return calls
  end

  before_each(function()
    scene.floor({ scene.box(4, 0, -20, 5, 3, 20) })
  end)

  it("leaves an update for a second at most", function()
    sleeper()
    assert.equal(2, calls_in(120))
  end)

  it("ends on an order, a prop, a wound, a handled event or a wake", function()
    local actor = sleeper()
    for name, disturb in pairs({
      stop = actor.stop,
      wake = actor.wake,
      set = function()
        actor:set("mood", 1)
      end,
      hurt = function()
        actor:hurt(1)
      end,
      event = function()
        actor:send(actor, "poke")
      end,
    }) do
      assert.equal(0, calls_in(2), name)
      disturb(actor)
      assert.equal(1, calls_in(1), name)
    end
  end)

  it("ends when its time is up, or anyone is in sight", function()
    sleeper(function()
      return { seconds = 0.1, sight = true }
    end)
    assert.equal(5, calls_in(30))
    scene.target(vec3(0, 0, 5))
    assert.equal(4, calls_in(4))
  end)

  it("ends when the watched actor hides, comes near, is replaced or dies", function()
    local foe = scene.target(vec3(0, 0, 8))
    local actor = sleeper(function(self)
      self.data.foe = foe
      return { watch = foe, near = 3, kept_in = "foe" }
    end)
    assert.equal(0, calls_in(3))
    foe:teleport(vec3(7, 0, 0))
    assert.equal(1, calls_in(3))
    actor.data.foe = nil
    assert.equal(1, calls_in(3))
    foe:teleport(vec3(0, 0, 3))
    assert.equal(3, calls_in(3))
    foe:teleport(vec3(0, 0, 8))
    assert.equal(0, calls_in(3))
    foe:hurt(100)
    assert.equal(3, calls_in(3))
  end)

  it("does not stop a function that wraps it, or a part beside it", function()
    sleeper(nil, function(update)
      return function(self)
        return update(self)
      end
    end)
    assert.equal(20, calls_in(20))
    scene.floor()
    local own = 0
    local function count()
      own = own + 1
    end
    sleeper(nil, function(update)
      return compose.state({ update = count }, { update = update }).update
    end)
    assert.equal(0, calls_in(20))
    assert.equal(22, own)
  end)
end)

describe("a dozing chaser", function()
  local foe, chaser

  before_each(function()
    scene.floor()
    foe = scene.target(vec3(0, 0, 18))
    chaser = stage.enemy(chase.state({ reached = "a", lost = "b" }), { sight_range = 40 }, foe)
    sim.step(30)
  end)

  it("follows a new target or speed at once", function()
    chaser:set("chase_speed", 5)
    sim.step(20)
    assert.near(5, chaser:velocity().z, 0.01)
    chaser.data.target = scene.target(vec3(0, 0, -18))
    sim.step(32)
    assert.near(-5, chaser:velocity().z, 0.01)
  end)

  it("takes up the chase again after a part of the mod's own has stopped it", function()
    local halt = {
      update = function(self)
        if self:state_time() == 0.5 then self:stop() end
      end,
    }
    local state = compose.state(chase.state(), halt, target.keep({ lost = "b" }))
    local actor = stage.enemy(state, nil, foe, vec3(3, 0, 0))
    sim.step(30)
    assert.equal("idle", actor:move_status())
    sim.step()
    assert.equal("moving", actor:move_status())
  end)

  it("does so even if that part goes on to call one that dozes", function()
    local halt = {
      update = function(self)
        if self:state_time() == 0.5 then self:stop() end
        stride.update(self)
      end,
    }
    local actor = stage.enemy(compose.state(chase.state(), halt), nil, foe, vec3(3, 0, 0))
    sim.step(30)
    assert.equal("idle", actor:move_status())
    sim.step()
    assert.equal("moving", actor:move_status())
  end)

  it("knows where a target was that has been removed", function()
    foe:teleport(vec3(5, 0, 18))
    sim.step(2)
    foe:remove()
    sim.step(1)
    assert.equal("b", chaser:state())
    assert.equal(vec3(5, 0, 18), (target.last_known(chaser)))
  end)

  it("stays awake for an option that is a function", function()
    local asked = 0
    local function speed()
      asked = asked + 1
      return 1
    end
    stage.enemy(chase.state({ chase_speed = speed }), nil, foe)
    sim.step(20)
    assert.equal(20, asked)
  end)

  it("lets the victim of a blow stop it as it lands", function()
    local victim, kind = scene.actor(vec3(-9, 0, 1), { team = "player", health = 100 })
    function kind.on.hurting(_, event)
      melee.stop(event.source)
    end
    stage.enemy(melee.state({ done = "b" }), nil, victim):teleport(vec3(-9, 0, 0))
    sim.step(30)
    assert.equal(90, victim:health())
  end)
end)
