-- What holds for every fighter of the base game.
local eyes = require "bots.fighter.eyes"
local scene = require "spec.scene"
local watch = require "spec.game.watch"

local step, spawn, box = aggro.sim.step, aggro.world.spawn, scene.box

local function door()
  return scene.actor(
    vec3(0, 0, 0),
    { movement = "none", box = vec3(40, 4, 0.1), blocks_nav = true }
  )
end

for _, name in ipairs({ "knight", "stalker", "brute", "troll", "scorpion", "hound", "robot" }) do
  describe("the " .. name, function()
    it("does no harm through a door that shuts in mid-fight, or through a floor", function()
      scene.floor({ box(-20, 2.6, 5, 20, 2.7, 20) })
      local player = scene.target(vec3(0, 0, 0.5))
      local enemy = spawn(name, vec3(0, 0, -0.8), { speed = 0, chase_speed = 0 })
      enemy:set("sight_through_walls", true)
      watch.till(function()
        return player:health() < 100
      end, 300)
      door()
      assert.same({}, watch.wounds(player, 300))

      enemy:teleport(vec3(0, 0, 10))
      player:teleport(vec3(0, 2.7, 10.5))
      enemy:set("reach", 4)
      enemy:set("sight_fov_vertical", 180)
      assert.same({}, watch.wounds(player, 300))
    end)

    it("comes for a player who shoots it once, from behind and from far off", function()
      watch.big_floor(box(-2, 0, 20, 2, 3, 21))
      local player = scene.target(vec3(0, 0, 40))
      local enemy = spawn(name, vec3(0, 0, -5), { health = 100, yaw = 180 })
      enemy:hurt(1, player)
      watch.till(function()
        return player:health() < 100
      end, 3600)
    end)

    it("leaves nothing behind, a while after its death", function()
      scene.floor()
      spawn(name, vec3(0, 0, 0)):hurt(math.huge)
      step(21 * 60)
      assert.same({}, aggro.world.actors())
    end)
  end)
end

it("a stalker that is hit while it watches gives chase", function()
  watch.big_floor()
  local stalker, player = scene.facing("stalker", 26)
  scene.until_state(stalker, "look", 5)
  stalker:hurt(1, player)
  scene.until_state(stalker, "attack", 300)
  assert.same({ "look", "chase", "attack" }, scene.states(stalker))
end)

it("a brute swings at a screen, and then comes round it", function()
  scene.floor({ box(-2.5, 0, 0, 2.5, 3, 0.3) })
  local player, brute = scene.target(vec3(0, 0, 0.8)), spawn("brute", vec3(0, 0, -4))
  watch.till(function()
    return player:health() < 100
  end, 600)
  assert.is_true(math.abs(brute:position().x) > 2 or brute:position().z > 0)
  assert.same({ "chase", "attack", "sidestep" }, { table.unpack(scene.states(brute), 1, 3) })
end)

it("a shut door stops the player's sword and rifle", function()
  scene.floor()
  local shut, foe = door(), scene.actor(vec3(0, 0, 0.5), { team = "enemy", health = 100 })
  spawn("player", vec3(0, 0, -0.5))
  local function attack()
    for _, action in ipairs({ "swing", "fire" }) do
      watch.tap(action)
      step(60)
    end
    return foe:health()
  end
  assert.equal(100, attack())
  shut:remove()
  assert.equal(65, attack())
end)

it("a troll's swords fall on its own side of a wall, and last as long as its corpse", function()
  for yaw = 0, 330, 30 do
    scene.floor({ box(-9, 0, 0, 9, 4, 0.05) })
    local troll = spawn("troll", vec3(0, 0, -0.72), { yaw = yaw, corpse_time = 2, speed = 0 })
    step(3)
    troll:hurt(math.huge)
    step(60)
    local swords = aggro.world.actors({ type = "dropped" })
    assert.is_true(swords[1]:position().z < 0 and swords[2]:position().z < 0)
    step(70)
    assert.same({}, aggro.world.actors())
  end
end)

it("the duel's bot knows that it has no shot through a shut door", function()
  scene.floor()
  local shut, foe = door(), scene.actor(vec3(0, 0, 3), { team = "enemy", health = 100 })
  local bot = { player = spawn("player", vec3(0, 0, -3)), foes = { foe }, glimpses = {} }
  bot.now, bot.reaction = 0, 0
  eyes.look(bot)
  assert.is_false(bot.sight.clear)
  shut:remove()
  eyes.look(bot)
  assert.is_true(bot.sight.clear)
end)
