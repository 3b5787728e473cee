local scene = require "spec.scene"
local physics, step, events = aggro.physics, aggro.sim.step, aggro.sim.events

local source, victim

local function fire(shot)
  shot.from = shot.from or vec3(0, 1, 0)
  shot.direction = shot.direction or vec3(0, 0, 1)
  shot.source = shot.source or source
  shot.speed, shot.damage = shot.speed or 10, 7
  physics.fire(shot)
  return table.remove(physics.projectiles())
end

describe("a projectile", function()
  before_each(function()
    scene.floor()
    source, victim = scene.target(vec3(0, 0, 0)), scene.target(vec3(0, 0, 8))
  end)

  it("carries its kind, and a copy of its data, to the events", function()
    local data = { poison = 3 }
    fire({ kind = "fire", data = data })
    data.poison = 4
    step(60)
    for _, name in ipairs({ "hit", "hurt" }) do
      assert.same({ "fire", { poison = 3 } }, { events(name)[1].kind, events(name)[1].data })
    end
  end)

  it("keeps its data while many others come and go", function()
    for i = 1, 200 do
      fire({ data = i, speed = 5 + i, direction = vec3(1, -0.1, 0) })
      step(1)
    end
    step(120)
    local sum = 0
    for _, hit in ipairs(events("hit")) do
      sum = sum + hit.data
    end
    assert.equal(200 * 201 / 2, sum)
  end)

  it("is found by its source, or by where it is", function()
    local own, other = fire({}), fire({ from = vec3(5, 1, 0), source = victim })
    assert.equal(2, #physics.projectiles())
    assert.equal(own, physics.projectiles({ source = source })[1])
    local near = physics.projectiles({ near = vec3(5, 1, 1), radius = 1.5 })
    assert.same({ 1, true }, { #near, near[1] == other })
    step(30)
    assert.near(vec3(0, 1, 5), own:position(), 1e-3)
    assert.same(
      { vec3(0, 0, 10), source, "projectile" },
      { own:velocity(), own:source(), own.kind }
    )
  end)

  it("is not changed by being found", function()
    physics.fire({ from = vec3(0, 1, 0), direction = vec3(1, 0, 0) })
    local before = aggro.sim.hash()
    local shot = physics.projectiles()[1]
    assert.equal(before, aggro.sim.hash())
    shot.data = "marked"
    assert.not_equal(before, aggro.sim.hash())
  end)

  it("can be removed, and its handle then says so", function()
    local shot = fire({ data = { mark = 1 } })
    assert.is_true(shot:remove())
    assert.same({}, physics.projectiles())
    assert.same({ false, false, 1 }, { shot:exists(), shot:set_velocity(vec3()), shot.data.mark })
    assert.is_nil((shot:position()))
    step(60)
    assert.equal(100, victim:health())
  end)

  it("can be steered", function()
    local aside, shot = scene.target(vec3(6, 0, 5)), fire({})
    step(30)
    shot:set_velocity(vec3(10, 0, 0))
    step(60)
    assert.same({ 100, 93 }, { victim:health(), aside:health() })
  end)

  it("hurts whoever fired it once it is turned back", function()
    local shot = fire({ spares_allies = true, homing = victim })
    step(30)
    shot:set_velocity(-shot:velocity())
    step(60)
    assert.same({ 93, 100 }, { source:health(), victim:health() })
  end)

  it("can be aimed backwards before it has left its source", function()
    fire({}):set_velocity(vec3(0, 0, -10))
    step(60)
    assert.equal(100, source:health())
  end)

  it("counts as the shot of its new source", function()
    local shot = fire({})
    step(30)
    shot:set_velocity(-shot:velocity())
    shot:set_source(victim)
    step(60)
    assert.same({ source, victim }, { events("hurt")[1].sender, events("hurt")[1].source })
    assert.equal(victim, events("hit")[1].sender)
  end)

  it("hits what comes within its radius", function()
    fire({ from = vec3(0.8, 1, 0) })
    step(60)
    assert.equal(100, victim:health())
    fire({ from = vec3(0.8, 1, 0), radius = 0.5 })
    step(60)
    assert.equal(93, victim:health())
  end)

  it("homes at its own speed, and no faster than it can turn", function()
    local shot = fire({ direction = vec3(1, 0, 0), homing = victim, turn_speed = 180 })
    step(10)
    assert.near(10, shot:velocity():length(), 1e-3)
    assert.near(60, shot:velocity():yaw(), 0.1)
    fire({ direction = vec3(0, 0, -1), from = vec3(0, 0.9, 0), homing = victim })
    step(180)
    assert.equal(86, victim:health())
  end)

  it("flies straight on once its target has gone", function()
    local shot = fire({ direction = vec3(1, 0, 0), homing = victim })
    victim:remove()
    step(10)
    assert.equal(vec3(10, 0, 0), shot:velocity())
  end)

  it("names the mistake in a call", function()
    local shot = fire({})
    for text, call in pairs({
      ['"kind" must be a string'] = function()
        fire({ kind = 3 })
      end,
      ['"homing" must be an actor or a vec3'] = function()
        fire({ homing = true })
      end,
      ['give both "near" and "radius"'] = function()
        physics.projectiles({ near = source })
      end,
      ["projectile:set_velocity: argument #1"] = function()
        shot:set_velocity(3)
      end,
      ["call it with a colon"] = function()
        shot.position()
      end,
      ['did you mean "velocity"'] = function()
        return shot.velocty
      end,
    }) do
      assert.error_matches(call, text)
    end
  end)
end)
