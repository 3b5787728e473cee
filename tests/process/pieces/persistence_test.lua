local support = require "support"

describe("pieces in mid-action", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("m", {
      ["scripts/enemies/rat.lua"] = 'aggro.enemy("rat", { health = 1 })',
    }, 'dependencies = { "base" }')
    folder:copy("pieces/fixtures/busy.lua", "busy.lua")
    folder:write("m/assets/levels/busy.lua", folder:read("busy.lua"))
  end)
  after_each(function()
    folder:remove()
  end)

  it("go on alike after a load, and finish after a reload", function()
    local output = folder:sim("--mod m", function()
      local function play_out()
        for _ = 1, 20 do
          sim.step(30)
          for _, rat in ipairs(world.actors({ type = "m:rat", alive = true })) do
            rat:hurt(1)
          end
        end
        local items = world.player().data.inventory
        return ("%s %s %s"):format(items.prize, items.coin, world.player():health()), sim.hash()
      end
      world.load("m:busy")
      sim.step(20)
      assert(sim.save("a.save"))
      local result, hash = play_out()
      assert(sim.load("a.save"))
      print(result, select(2, play_out()) == hash)
      assert(sim.load("a.save"))
      edit("m/scripts/enemies/rat.lua", "health = 1", "health = 1, speed = 1")
      assert(sim.reload())
      print((play_out()))
    end)
    assert.equal("1 4 79\ttrue\n1 4 79\n", output)
  end)

  it("play a level's own sound by its bare name", function()
    folder:copy("../../assets/sounds/step.wav", "step.wav")
    folder:write("m/assets/sounds/own.wav", folder:read("step.wav"))
    assert.equal("sounds/own.wav\n", (folder:sim("--mod m", function()
      world.load("m:busy")
      local relay = world.spawn("base:relay", vec3(9, 0, 9), { sound = "sounds/own.wav" })
      relay:send(relay, "use")
      sim.step(2)
      for _, sound in ipairs(sim.sounds()) do
        if sound.actor == relay then print(sound.name) end
      end
    end)))
  end)
end)
