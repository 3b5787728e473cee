local rig = require "spec.pieces.rig"

local step, world = aggro.sim.step, aggro.world

aggro.enemy("wave_rat", { health = 1, radius = 0.3, height = 0.6 })

local function enemies()
  return world.actors({ team = "enemy", alive = true })
end

local function beat_them()
  local count = #enemies()
  for _, enemy in ipairs(enemies()) do
    enemy:hurt(1000)
  end
  return count
end

describe("a spawner", function()
  it("brings each wave when the last is beaten, and then fires", function()
    local player, ear = rig.start()
    local spawner = rig.piece("spawner", { kind = "wave_rat", waves = 2, more = 2, rest = 1 })
    step(60)
    assert.equal(0, #enemies())
    rig.send(spawner, "use", player)
    step(300)
    assert.equal(3, beat_them())
    step(30)
    assert.equal(0, #enemies())
    step(300)
    assert.equal("", rig.heard(ear))
    assert.equal(5, beat_them())
    step(10)
    rig.send(spawner, "use", player)
    assert.same({ "beaten", "use" }, { spawner:state(), rig.heard(ear) })
    assert.equal(player, ear.data.activator)
  end)

  it("takes a list of waves, with their own kinds and props, at the level's points", function()
    rig.start({ points = { den_1 = vec3(9, 0, 0), den_2 = vec3(-9, 0, 0) } })
    local wave = { kind = "wave_rat, base:chicken", count = 2, props = { health = 7 } }
    rig.piece("spawner", { waves = { wave }, at = "den", auto = true, interval = 0 })
    step(3)
    local rat, chicken = table.unpack(enemies())
    assert.same({ vec3(9, 0, 0), 7 }, { rat:home(), rat:health() })
    assert.same({ vec3(-9, 0, 0), "base:chicken" }, { chicken:home(), chicken:type() })
  end)

  it("keeps to `most_alive`, and puts none inside another", function()
    rig.start()
    local props = { kind = "wave_rat", waves = "9", most_alive = 6, auto = 1, interval = 0 }
    rig.piece("spawner", props)
    step(10)
    local rats = enemies()
    for i, rat in ipairs(rats) do
      assert.is_true(i == 1 or rat:distance_to(rats[i - 1]) > 0.6)
    end
    assert.equal(6, beat_them())
    step(10)
    assert.equal(3, beat_them())
  end)
end)
