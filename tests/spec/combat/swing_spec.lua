local combo = require "combat.combo"
local scene = require "spec.scene"
local stage = require "spec.ai.stage"
local swing = require "combat.swing"
local sweep = require "combat.sweep"
local step, events = aggro.sim.step, aggro.sim.events

local SWORD = { from = "hand_right", to = "tip" }

local function swordsman(state, foe, props)
  props = props or {}
  props.model, props.clips = "base:models/knight.glb", { attack = "attack", idle = "idle" }
  props.blade, props.windup = props.blade or SWORD, 0.45
  local actor = stage.enemy(state, props, foe)
  actor:attach("base:models/sword.glb", "hand_right")
  return actor
end

local function post(position, props)
  props = props or {}
  props.team, props.health, props.movement = props.team or "player", 100, "none"
  props.solid = false
  return (scene.actor(position, props))
end

describe("a sweep", function()
  -- The tip of the blade at each tick of the cut, played slowly.
  local function true_arc(actor)
    local points = {}
    actor:play("attack", { loop = false, restart = true, from = 0.34, speed = 0.25, fade = 0 })
    for i = 1, 26 do
      step(1)
      points[i] = actor:socket("tip")
    end
    return points
  end

  local function cut_in_one_tick(actor, blade)
    actor:play("attack", { loop = false, restart = true, from = 0.34, speed = 6.6, fade = 0 })
    sweep.start(actor, blade)
    step(1)
    return sweep.step(actor)
  end

  it("follows the arc of a cut that takes one tick, and finds a bead anywhere on it", function()
    scene.floor()
    local actor = swordsman({})
    step(1)
    local arc = true_arc(actor)
    local chord = (arc[1] + arc[26]) / 2
    assert.is_true((arc[19] - chord):length() > 0.5)
    for _, blade in ipairs({ { from = "hand_right", to = "tip", radius = 0.03 }, { from = "tip" } }) do
      for _, point in ipairs(arc) do
        local bead = post(point, { box = vec3(0.02, 0.02, 0.02) })
        local hits = cut_in_one_tick(actor, blade)
        assert.same({ 1, bead }, { #hits, hits[1] and hits[1].actor })
        bead:remove()
      end
    end
    post(
      arc[19] + (arc[19] - actor:socket("chest")):normalized() * 0.3,
      { box = vec3(0.02, 0.02, 0.02) }
    )
    assert.same({}, cut_in_one_tick(actor, SWORD))
  end)

  it("follows the body as it spins, with a blade that has no socket at its end", function()
    scene.floor()
    local actor = swordsman({})
    actor:play("attack", { loop = false, from = 0.5, speed = 0 })
    step(2)
    local victim = post(actor:socket("tip"):rotated(80):flat() * 0.9, { radius = 0.02 })
    sweep.start(actor, { from = "hand_right", to = vec3(0, 0, 0.92) })
    assert.near(actor:socket("tip"), actor.state_data.sweep.path[1].to, 1e-3)
    actor:set("yaw", 160)
    step(1)
    assert.equal(victim, sweep.step(actor)[1].actor)
  end)
end)

describe("a swing", function()
  it("hurts everyone in its path once, but not its allies, or a foe beside it", function()
    scene.floor()
    local near, far = post(vec3(0, 0, 0.9)), post(vec3(0.1, 0, 1.5))
    local ally, beside = post(vec3(0, 0, 1.2), { team = "enemy" }), post(vec3(-1.2, 0, 0))
    stage.until_state(swordsman(swing.state({ done = "a" }), near), "a", 70)
    assert.same(
      { 90, 90, 100, 100 },
      { near:health(), far:health(), ally:health(), beside:health() }
    )
  end)

  it("does not reach through a wall or a pane that the blade pokes through", function()
    scene.floor({ scene.box(-3, 0, 0.5, 3, 3, 0.51) })
    local foe = post(vec3(0, 0, 1.1))
    stage.until_state(swordsman(swing.state({ done = "a" }), foe), "a", 70)
    assert.equal(100, foe:health())
    scene.floor()
    foe = post(vec3(0, 0, 1.1))
    scene.actor(
      vec3(0, 0, 0.5),
      { movement = "none", box = vec3(6, 3, 0.02), blocks_sight = false }
    )
    stage.until_state(swordsman(swing.state({ done = "a" }), foe), "a", 70)
    assert.equal(100, foe:health())
  end)

  it("reports the zone, and its kind of damage", function()
    scene.floor()
    local props =
      { model = "base:models/knight.glb", zones = { head = { node = "head", damage = 2 } } }
    props.resistances, props.scale = { fire = 1.5 }, 0.7
    local foe = post(vec3(0, 0, 1.1), props)
    swordsman(swing.state({ done = "a" }), foe, { damage_kind = "fire" })
    step(70)
    local hurt = events("hurt")[1]
    assert.same({ "head", "fire", 30 }, { hurt.zone, hurt.kind, hurt.amount })
  end)

  it("lunges to a foe that is out of reach, but not further than its speed allows", function()
    for distance, health in pairs({ [4] = 90, [9] = 100 }) do
      scene.floor()
      local foe = post(vec3(1, 0, distance))
      local state = swing.state({ done = "a", attack = { warp = true } })
      stage.until_state(swordsman(state, foe), "a", 70)
      assert.equal(health, foe:health())
    end
  end)

  it("lunges with no `clips` if it has `animations`", function()
    scene.floor()
    local foe = post(vec3(0, 0, 4))
    local props = { model = "base:models/knight.glb", animations = { "base:models/troll.glb" } }
    local state = swing.state({ done = "a", attack = { warp = true } })
    stage.until_state(stage.enemy(state, props, foe), "a", 70)
    assert.equal(90, foe:health())
  end)

  it("lands as a plain blow does if it has no blade", function()
    scene.floor()
    local foe = post(vec3(0, 0, 1))
    stage.until_state(stage.enemy(swing.state({ done = "a" }), {}, foe), "a", 70)
    assert.equal(90, foe:health())
  end)
end)

describe("a combo", function()
  local THREE = { { damage = 1, recovery = 0.1 }, { damage = 2, recovery = 0.1 }, { damage = 4 } }

  local function start(options, at)
    scene.floor()
    local foe = post(at or vec3(0, 0, 1.2))
    options.done = "a"
    return swordsman(combo.state(options), foe, { combo = THREE }), foe
  end

  it("strikes in order, with no gap", function()
    local actor = start({})
    stage.until_state(actor, "a", 135)
    local hurts = events("hurt")
    assert.same({ 1, 2, 4 }, { hurts[1].amount, hurts[2].amount, hurts[3].amount })
  end)

  it("breaks off when the target gets away", function()
    local actor, foe = start({})
    step(30)
    foe:teleport(vec3(0, 0, 5))
    stage.until_state(actor, "a", 10)
    assert.equal(1, #events("attack_started"))
  end)

  it("goes on after a miss, unless it is only_on_hit", function()
    for only_on_hit, attacks in pairs({ [false] = 3, [true] = 1 }) do
      stage.until_state(start({ only_on_hit = only_on_hit }, vec3(0, 0, 2.8)), "a", 135)
      assert.equal(attacks, #events("attack_started"))
    end
  end)
end)
