-- Hit zones across a save and a reload, and on third-party characters.
local support = require "support"

local function zone_at(place)
  local hit = aggro.physics.raycast(place + vec3(0, 0, 5), place - vec3(0, 0, 5))
  return hit and hit.zone
end

describe("hit zones", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", {
      ["assets/body.glb"] = support.read("assets/models/knight.glb"),
      ["assets/other.glb"] = support.read("assets/models/troll.glb"),
      ["scripts/init.lua"] = function()
        aggro.actor("dummy", {
          model = "body.glb",
          movement = "none",
          health = 100,
          zones = { paw = { node = "foot_left", damage = 3 } },
        })
      end,
    })
  end)
  after_each(function()
    folder:remove()
  end)

  it("come back from a save, as one actor had set them", function()
    folder:sim("--mod a", function()
      floor()
      world.spawn("a:dummy", vec3(), { name = "it" }):set("zones", { skull = { node = "head" } })
      assert(sim.save("a.save"))
      floor()
      assert(sim.load("a.save"))
      assert(zone_at(vec3(0, 1.6, 0)) == "skull")
      assert(zone_at(world.find("it"):socket("foot_left")) == "left_leg")
    end)
  end)

  it("follow an edit of the script, and of the model", function()
    folder:sim("--mod a", function()
      floor()
      local dummy = world.spawn("a:dummy", vec3())
      edit("a/scripts/init.lua", "paw", "boot")
      assert(sim.reload())
      assert(zone_at(dummy:socket("foot_left")) == "boot")
      local above = vec3(0, 2.2, 0)
      assert(not zone_at(above))
      assert(os.rename("a/assets/other.glb", "a/assets/body.glb"))
      assert(sim.reload())
      assert(zone_at(above) == "head")
      assert(zone_at(dummy:socket("foot_left")) == "boot")
      assert(zone_at(dummy:socket("foot_right")) == "right_leg")
    end)
  end)

  for _, name in ipairs({
    "Male_Casual.fbx",
    "kenney/characterMedium.fbx",
    "human-base-animations.glb",
    "human-zombie.glb",
    "CesiumMan.glb",
  }) do
    it("name the parts of " .. name, function()
      local path = support.data("models/" .. name) or pending("it needs AGGRO_TEST_DATA")
      local model = "guest" .. name:match("%.%a+$")
      folder:write("a/assets/" .. model, support.read(path))
      folder:sim("--mod a", function()
        floor()
        local props = { model = "a:" .. model, zones = true, radius = 0.05, height = 0.2 }
        local guest = world.spawn("a:dummy", vec3(), props)
        local function at(part)
          return guest:socket(guest:bone(part))
        end
        for _, side in ipairs({ "left", "right" }) do
          assert(zone_at(at(side .. "_lower_leg")) == side .. "_leg")
          assert(zone_at(at(side .. "_lower_arm")) == side .. "_arm")
        end
        assert(zone_at(at("head") * 1.06) == "head")
        assert(zone_at(at("spine")) == "body")
        assert(not zone_at((at("left_foot") + at("right_foot")) / 2))
      end)
    end)
  end
end)
