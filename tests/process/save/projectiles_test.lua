-- Shots, and the handles that scripts hold to them, outlast a save.
local support = require "support"

describe("a save with shots in flight", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("plays on alike, with their data, their homing and their handles", function()
    local output, errors = folder:sim("", function()
      floor()
      aggro.actor("post", { health = 100, movement = "none" })
      local source, victim = world.spawn("post", vec3()), world.spawn("post", vec3(0, 0, 9))
      local shot = { from = vec3(0, 1, 0), direction = vec3(1, 0, 0), speed = 8, source = source }
      aggro.physics.fire(shot)
      shot.damage = 5
      aggro.physics.fire(shot)
      shot.homing, shot.radius, shot.kind, shot.data = victim, 0.2, "ice", { slows = victim }
      aggro.physics.fire(shot)
      sim.step(10)
      source.data.shots = aggro.physics.projectiles()
      source.data.shots[1]:remove()
      source.data.shots[2]:set_velocity(vec3(-8, 0, 0))
      assert(sim.save("a.save"))
      local hashes = {}
      for i = 1, 2 do
        local kept, flying = source.data.shots, aggro.physics.projectiles()
        assert(not kept[1]:exists() and kept[2] == flying[1] and kept[3] == flying[2])
        hashes[i] = sim.hash()
        sim.step(120)
        hashes[i] = hashes[i] .. sim.hash()
        local hurt = sim.events("hurt")[2]
        print(source:health(), victim:health(), hurt.kind, hurt.data.slows == victim)
        assert(sim.load("a.save"))
      end
      print(hashes[1] == hashes[2])
    end)
    assert.same({ ("95\t95\tice\ttrue\n"):rep(2) .. "true\n", "" }, { output, errors })
  end)

  it("keeps a handle that only a waiting run has", function()
    folder:mod("a", {
      ["scripts/enemies/it.lua"] = function()
        aggro.enemy("it", { start = "fire" }).states.fire = {
          run = function(self)
            aggro.physics.fire({ from = self:eye(), direction = vec3(0, 1, 0), lifetime = 0.1 })
            local shot = aggro.physics.projectiles()[1]
            self:wait(0.5)
            self.data.exists = shot:exists()
            self:wait(9)
          end,
        }
      end,
    })
    local output, errors = folder:sim("--mod a", function()
      floor()
      local it = world.spawn("a:it", vec3())
      sim.step(20)
      assert(sim.save("a.save") and sim.load("a.save"))
      sim.step(15)
      print(it.data.exists)
    end)
    assert.same({ "false\n", "" }, { output, errors })
  end)

  it("is refused, with the place, if a shot's data is not plain", function()
    local output = folder:sim("", function()
      floor()
      aggro.physics.fire({ from = vec3(0, 1, 0), direction = vec3(0, 1, 0), data = { f = print } })
      print(select(2, sim.save("a.save")))
    end)
    support.contains(output, "data.f is a function, in a projectile")
  end)
end)
