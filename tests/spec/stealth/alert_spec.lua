local alert = require "stealth.alert"
local stage = require "spec.ai.stage"
local watch = require "spec.stealth.watch"

local HERE = vec3(0, 0, 0)

-- The intruder paces from side to side, if it has a speed.
local function seconds_to_notice(distance, speed, night, props)
  watch.level(nil, night)
  local foe = watch.intruder(vec3(0, 0, distance), props)
  local guard = stage.enemy(alert.watch({ found = "a" }))
  foe:push(vec3(speed, 0, 0))
  aggro.sim.step_until(function()
    foe:move(vec3(1, 0, 0), speed)
    foe:teleport(vec3(0, 0, distance))
    foe:push(vec3(speed, 0, 0) - foe:velocity())
    return guard:state() == "a"
  end, 1500)
  return aggro.world.time(), guard
end

it("fills sooner for one who is near, lit and moving fast", function()
  local plain, guard = seconds_to_notice(10, 4)
  assert.near(1.8, plain, 0.1)
  assert.equal("alarmed", alert.level(guard))
  assert.near(2.76, seconds_to_notice(18, 4), 0.1)
  assert.near(plain / 0.5, seconds_to_notice(10, 1), 0.1)
  assert.near(plain / 0.3, seconds_to_notice(10, 4, true), 0.2)
  assert.near(plain / 0.25, seconds_to_notice(10, 4, false, { visibility = 0.25 }), 0.2)
  assert.equal(25, seconds_to_notice(10, 4, false, { visibility = 0 }))
end)

it("always leaves time to react, however near the foe and whatever it has heard", function()
  assert.near(1, seconds_to_notice(1, 0, true), 0.05)
  watch.level()
  local foe, guard = watch.intruder(vec3(0, 0, -1)), watch.guard(HERE, { turn_speed = 0 })
  for _ = 1, 30 do
    aggro.world.noise(foe, 10, foe)
    aggro.sim.step()
  end
  assert.near(0.4, alert.meter(guard), 0.01)
  foe:teleport(vec3(0, 0, 1))
  watch.seconds(0.55)
  assert.equal("suspicious", alert.level(guard))
  watch.seconds(0.15)
  assert.equal("alarmed", alert.level(guard))
end)

it("goes to look at a glimpse, and back to its post, facing as it was placed", function()
  watch.level()
  local foe, guard = watch.intruder(vec3(8, 0, 0)), watch.guard(HERE, { yaw = 90 })
  watch.until_state(guard, "stare", 200)
  foe:remove()
  stage.visits(guard, { vec3(8, 0, 0), HERE }, 900)
  watch.seconds(2)
  assert.same({ "calm", 0 }, { alert.level(guard), alert.meter(guard) })
  assert.near(1, guard:forward().x, 0.01)
  local levels = {}
  for i, event in ipairs(aggro.sim.events("alert")) do
    levels[i] = event.level
  end
  assert.same({ "suspicious", "calm" }, levels)
end)

it("goes to the doorway that a noise came through", function()
  watch.level({ watch.box(-20, 0, 2, 6, 3, 2.3), watch.box(8, 0, 2, 20, 3, 2.3) })
  local guard = watch.guard(HERE)
  aggro.world.noise(vec3(0, 0, 5), 20)
  watch.until_state(guard, "investigate", 100)
  assert(aggro.sim.step_until(function()
    return guard:move_status() == "idle" and guard:state_time() > 1
  end, 400))
  assert.is_true(guard:distance_to(vec3(6, 0, 2)) < 1)
end)

it("is quicker to notice after a search", function()
  watch.level()
  local foe, guard = watch.intruder(vec3(0, 0, -10)), watch.guard(HERE)
  aggro.sim.step()
  local calm = alert.rate(guard, foe)
  alert.set(guard, "searching")
  alert.set(guard, "calm")
  assert.near(1.5 * calm, alert.rate(guard, foe), 1e-6)
  watch.seconds(61)
  assert.near(calm, alert.rate(guard, foe), 1e-6)
  assert.has_error(function()
    alert.at("cross")
  end)
end)
