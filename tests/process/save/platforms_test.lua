-- Platforms, their riders, parents and falls outlast a save and a reload.
local support = require "support"

describe("a save in the middle of a ride", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("plays on alike", function()
    local output, errors = folder:sim("", function()
      floor()
      aggro.actor("slab", { movement = "platform", box = vec3(5, 0.25, 5) })
      aggro.actor("man", { health = 10 })
      local slab = world.spawn("slab", vec3(0, 2, 0))
      local function aboard(x, z, props)
        return world.spawn("man", vec3(x, 2.25, z), props)
      end
      local guided, pacer, thrown = aboard(-2, -2), aboard(-2, 0), aboard(2, 2, { can_fall = true })
      local jumper = aboard(0, 2, { movement = "character" })
      aboard(-2, 2, { movement = "body", box = vec3(0.5, 0.5, 0.5) })
      sim.step(180) -- Bullet plays on exactly alike only for a crate that sleeps
      local part = aboard(0, 6, { movement = "none", box = vec3(1, 1, 1) })
      local knight = world.spawn("man", vec3(9, 0, 9), { model = "base:models/knight.glb" })
      local sword = aboard(0, 0, { movement = "body", box = vec3(0.1, 1, 0.1) })
      local door = world.spawn("slab", vec3(-9, 0, -9))
      world.spawn("base:platform", vec3(9, 1, -9), { stops = { vec3(9, 2, -9) }, wait = 0.1 })
      part:set_parent(slab)
      sword:set_parent(knight, knight:bone("right_hand"))
      knight:play("walk")
      slab:move_to(vec3(0, 5, -8), 3)
      door:turn_to(170, { pivot = vec3(-8, 0, -9), speed = 100 })
      guided:guide(vec3(2, 2.25, -2))
      pacer:move(vec3(1, 0, 0), 1)
      sim.step(5)
      thrown:push(vec3(6, 0, 0))
      jumper:push(vec3(0, 4, 0))
      for _ = 1, 6 do
        sim.step(3)
        assert(sim.save("a.save"))
        local hashes = {}
        for i = 1, 2 do
          hashes[i] = sim.hash()
          sim.step(100)
          hashes[i] = hashes[i] .. sim.hash()
          assert(sim.load("a.save"))
        end
        print(hashes[1] == hashes[2])
      end
      assert(sim.reload())
      sim.step(100)
      print(#slab:riders(), sword:parent() == knight, thrown:position().y, door:move_status())
    end)
    assert.same({ ("true\n"):rep(6) .. "3\ttrue\t0.0\tarrived\n", "" }, { output, errors })
  end)
end)
