-- What a save holds of a mod that is off stays in it.
local support = require "support"

describe("a mod that is off for an evening", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("pets", {
      ["scripts/enemies/dog.lua"] = function()
        local dog = aggro.actor("dog", { health = 9, start = "count", data = { heard = "" } })
        dog.states.count = {
          run = function(self)
            for n = 1, 99 do
              self.data.n = n
              self:wait(1)
            end
          end,
        }
        local function hear(self, event)
          self.data.heard = self.data.heard .. event.name .. " "
        end
        dog.on.spawned, dog.on.ring, dog.on.late = hear, hear, hear
        function dog.on.adopt(self)
          aggro.storage.dog, aggro.storage.bones, aggro.world.data.walks = self, 7, 2
          self:after(1, "ring")
          self:after(60, "late")
        end
      end,
      ["scripts/init.lua"] = function()
        return function()
          return aggro.storage, aggro.world.data
        end
      end,
    })
    folder:sim("--mod pets", function()
      floor()
      local dog, hen =
        world.spawn("pets:dog", vec3(3, 0, 4), { name = "Rex" }),
        world.spawn("base:chicken", vec3())
      sim.step(130)
      hen.data.friend = dog
      dog:hurt(2)
      dog:send(dog, "adopt")
      sim.step()
      world.spawn("pets:dog", vec3(-3, 0, 0), { name = "Pup" })
      assert(sim.save("a.save"))
    end)
  end)
  after_each(function()
    folder:remove()
  end)

  it("finds its data and its actors when it comes back", function()
    for _ = 1, 2 do
      local output = folder:sim("", function()
        print(select(2, assert(sim.load("a.save"))))
        assert(not world.find("Rex") and not world.actors()[1].data.friend:exists())
        world.spawn("base:chicken", vec3(9, 0, 9))
        sim.step(200)
        assert(sim.save("a.save") and #sim.errors() == 0)
      end)
      support.contains(output, "Left out 2 of pets:dog")
      support.contains(output, 'The mod "pets" is not loaded')
    end
    folder:sim("--mod pets", function()
      assert(select("#", assert(sim.load("a.save"))) == 1)
      local rex, pup, storage, level_data =
        world.find("Rex"), world.find("Pup"), require("pets:init")()
      assert(
        #world.actors() == 5
          and rex:id() == 1
          and pup:id() == 3
          and world.actors()[2].data.friend == rex
      )
      assert(storage.dog == rex and storage.bones == 7 and level_data.walks == 2)
      assert(rex:health() == 7 and rex:distance_to(vec3(3, 0, 4)) < 0.1 and rex.data.n == 3)
      sim.step(2)
      assert(
        rex.data.n == 4
          and rex.data.heard == "spawned ring "
          and pup.data.n == 1
          and pup.data.heard == "spawned "
      )
      sim.step(3600)
      assert(rex.data.heard == "spawned ring late " and #sim.errors() == 0)
    end)
  end)

  it("keeps its storage into the next level, and its actors only in their own", function()
    folder:sim("", function()
      assert(sim.load("a.save"))
      floor()
      sim.step()
      assert(sim.save("a.save"))
    end)
    folder:sim("--mod pets", function()
      assert(sim.load("a.save"))
      local storage, level_data = require("pets:init")()
      assert(
        storage.bones == 7
          and not storage.dog:exists()
          and not next(level_data)
          and not world.actors()[1]
      )
    end)
  end)

  it("leaves nothing in a game that is loaded afterwards", function()
    folder:sim("", function()
      floor()
      assert(sim.save("plain.save"))
      assert(sim.load("a.save") and sim.load("plain.save") and sim.save("b.save"))
      assert(not io.open("b.save"):read("a"):find("pets"))
    end)
  end)
end)
