local step, step_until, events = aggro.sim.step, aggro.sim.step_until, aggro.sim.events

local player, warden
before_each(function()
  aggro.world.load("forge")
  player, warden = aggro.world.player(), aggro.world.actors({ type = "warden" })[1]
end)

local function until_state(state, ticks)
  assert(step_until(function()
    return warden:state() == state
  end, ticks))
end

-- Holds the crosshair on its chest.
local function aim()
  local line = warden:socket("core") - player:eye()
  local pitch = math.deg(math.atan(line.y, line:flat():length()))
  aggro.sim.input({ aim_yaw = line:yaw(), aim_pitch = pitch })
end

local function last_hurt()
  local all = events("hurt")
  return all[#all].zone, all[#all].amount
end

it("lunges as far as it needs to", function()
  for _, distance in ipairs({ 4, 6.5 }) do
    aggro.world.restart()
    player, warden = aggro.world.player(), aggro.world.actors({ type = "warden" })[1]
    player:teleport(warden:position() + vec3(0.8, 0, -distance))
    until_state("lunge", 10)
    step(62)
    assert.equal(86, player:health())
  end
end)

it("misses a player who dodges the lunge late", function()
  until_state("lunge", 300)
  step(36)
  aggro.sim.input({ strafe = 1, dodge = true })
  until_state("advance", 120)
  assert.equal(100, player:health())
end)

it(
  "cuts three times from close by, and its first cut also hits whoever is beside the player",
  function()
    aggro.actor("squire", { team = "ally", health = 100, movement = "none" })
    local squire = aggro.world.spawn("squire", warden:position() + vec3(1.3, 0, -1.3))
    player:teleport(warden:position() + vec3(0, 0, -2))
    until_state("combo", 10)
    step(45)
    assert.same({ 95, 95 }, { player:health(), squire:health() })
    until_state("advance", 200)
    assert.equal(78, player:health())
  end
)

it("loses its plate to the rifle and staggers, and its core then takes triple", function()
  warden:set("speed", 0)
  warden:set("parry_arc", 0)
  aggro.sim.input({ fire = true })
  assert(step_until(function()
    aim()
    return warden:state() == "stagger"
  end, 300))
  assert.equal("plate", (last_hurt()))
  assert(step_until(function()
    aim()
    return last_hurt() == "core"
  end, 60))
  assert.near(10 * 3 * 0.4, select(2, last_hurt()), 1e-6)
end)

it("takes the sword where it is aimed", function()
  warden:show("breastplate", false)
  player:teleport(warden:position() + vec3(0, 0, -2))
  step(1)
  warden:go("stagger")
  step(20)
  aim()
  aggro.sim.input({ swing = true })
  step(25)
  assert.same({ "core", 75 }, { last_hurt() })
end)

it("sends back the first shot as it advances", function()
  step(10)
  aim()
  aggro.sim.input({ fire = true })
  step(2)
  aggro.sim.input({ fire = false })
  step(40)
  assert.same({ 250, 90 }, { warden:health(), player:health() })
end)

it("bursts when it dies, but not through a pillar", function()
  warden:teleport(vec3(6, 0, 2))
  player:teleport(vec3(6, 0, -1.6))
  aggro.actor("squire", { team = "ally", health = 100, movement = "none" })
  local squire = aggro.world.spawn("squire", vec3(6, 0, 5.6))
  warden:hurt(250)
  step(2)
  assert.equal(100, player:health())
  assert.is_true(squire:health() < 95)
end)
