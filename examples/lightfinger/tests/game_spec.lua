-- A bot plays the game with a player's menus and controls.
local sim, world = aggro.sim, aggro.world
local bot = require("base:pilot")(sim)

local function garden()
  bot:strike("sentry", "sneak")
  bot:use("lamp")
  bot:go(vec3(0, 0, 5), "sneak")
  bot:go(vec3(18.5, 0, 5))
  for _, place in ipairs({ vec3(18.5, 0, 23), "key", "lodge", vec3(5, 0, 39) }) do
    bot:go(place, "sneak")
  end
  bot:strike("porter", "sneak")
  bot:go("exit")
end

local function cellars()
  bot:go(vec3(-11, 0, 4), "sneak")
  bot:use("valve", "sneak")
  bot:go(vec3(-11, 0, 38), "sneak")
  bot:go(vec3(14, 0, 37.5), "sneak")
  bot:wait(8) -- for the door to shut, so that the noise leaves by the other
  bot:use("winch", "sneak")
  bot:go(vec3(14, 0, 37.5), "sneak")
  bot:ride("lift", "sneak")
  bot:go("exit")
end

local function roof()
  local boss, lamp = world.find("lamplighter"), world.named("lamp")[1]
  for _ = 1, 3 do
    bot:go(vec3(-12.5, 0, -14), "run")
    bot:wait(function()
      return boss:state() == "patrol" and boss:distance_to(lamp) > 10
    end)
    bot:use(lamp)
    bot:go(vec3(-12, 0, 0))
    bot:wait(function()
      return boss:distance_to(lamp) < 2
    end)
    bot:strike(boss, "sneak")
  end
  bot:wait(3)
  bot:go("star")
end

it("can be sneaked through from its title to its ending", function()
  sim.launch({ ticks_per_frame = 12 })
  assert.same({ "New game", "Levels", "Settings", "Quit" }, sim.screen().items)
  sim.choose("New game")
  sim.choose("Burglar")
  garden()
  assert.is_nil(world.player().data.alarms)
  cellars()
  roof()
  sim.step(150)
  assert.equal("ending", sim.screen().name)
end)

it("lets the hounds out if a body is left in the light", function()
  world.start("garden")
  bot:strike("sentry", "sneak")
  bot:go(vec3(0, 0, 5), "sneak")
  bot:go(vec3(-18, 0, 3))
  bot:wait(35)
  assert.equal(1, #sim.events("body_found"))
  assert.equal(3, #world.actors({ type = "hound" }))
end)
