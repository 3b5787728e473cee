-- A fleer picks a way out, and fights when there is none.
local flee = require "ai.flee"
local scene = require "spec.scene"
local stage = require "spec.ai.stage"
local step, box = aggro.sim.step, stage.box

-- A room round the origin. Its east wall has a doorway at the south end, and the foe is to the west.
local function room(half, shut)
  local out = half + 0.3
  stage.floor({
    box(-out, 0, half, out, 3, out),
    box(-out, 0, -out, out, 3, -half),
    box(-out, 0, -half, -half, 3, half),
    box(half, 0, 1.5 - half, out, 3, half),
  })
  local door = { movement = "none", box = vec3(0.3, 3, 1.5), blocks_nav = true }
  if shut then scene.actor(vec3(half + 0.15, 0, 0.75 - half), door) end
  return stage.target(vec3(-half / 2, 0, -half / 2))
end

local function fleers(foe)
  local knight = aggro.world.spawn("knight", vec3(0.5, 0, 1))
  knight:hurt(85, foe)
  return knight, (stage.enemy(flee.state(), { damage = 1000 }, foe, vec3(0.5, 0, 0)))
end

it("leaves a room by its doorway", function()
  for _, half in ipairs({ 2.2, 3.5, 5 }) do
    local foe = room(half)
    local knight, other = fleers(foe)
    assert(aggro.sim.step_until(function()
      return knight:position().x > half and other:position().x > half
    end, 400))
    assert.equal(100, foe:health())
  end
end)

it("fights when the door is shut, with whatever it has", function()
  for props, health in pairs({
    [{ damage = 7 }] = 93,
    [{ bullet_damage = 3 }] = 97,
    [{}] = 100,
  }) do
    local foe = room(3, true)
    local actor = stage.enemy(flee.state(), props, foe, vec3(1, 0, 1))
    aggro.sim.step_until(function()
      return foe:health() < 100
    end, 300)
    assert.same({ health, true }, { foe:health(), flee.cornered(actor) })
    assert.is_true(actor:angle_to(foe) < 10)
  end
end)

it("does not run past the foe, and leaves once the foe is out of the way", function()
  local foe = room(3)
  foe:teleport(vec3(2.5, 0, -2.2))
  local knight = aggro.world.spawn("knight", vec3(-1, 0, 1), { sight_fov = 360, damage = 1 })
  knight:hurt(85, foe)
  stage.until_state(knight, "attack", 300)
  assert.same({ "found_player", "approach", "flee", "approach", "attack" }, scene.states(knight))
  foe:teleport(vec3(-2.5, 0, 2.5))
  assert(aggro.sim.step_until(function()
    return knight:position().x > 3
  end, 600))
end)

it("runs on when it is shot from where it had felt safe", function()
  stage.floor()
  local foe = stage.target(vec3(0, 0, 15))
  local actor = stage.enemy(flee.state(), nil, foe)
  step(60)
  assert.near(15, actor:distance_to(foe), 0.01)
  actor:hurt(1, foe)
  step(240)
  assert.is_true(actor:distance_to(foe) > 20)
end)

it("takes a flyer away too", function()
  stage.floor()
  local foe = stage.target(vec3(0, 0, 2))
  local bat = stage.enemy(flee.state({ safe = "a" }), { movement = "fly" }, foe, vec3(0, 8, 0))
  stage.until_state(bat, "a", 400)
  assert.is_true(bat:distance_to(foe) >= 12)
end)
