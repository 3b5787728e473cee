local mannequin = require "content.mannequin"
local support = require "support"
local contains = support.contains

describe("a model's variant", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", {
      ["scripts/init.lua"] = function()
        aggro.enemy("guard", {
          extends = "base:knight",
          model = "body.gltf",
          animations = { "moves.gltf", "base:models/knight.glb" },
        })
      end,
    }, 'dependencies = { "base" }')
    mannequin(folder, "a/assets/body", { droop = 45 })
    mannequin(folder, "a/assets/moves", { leg = 1.2, clips = { { "raise", "wave" } } })
  end)
  after_each(function()
    folder:remove()
  end)

  it("fights as the type that it extends, with that one's weapons", function()
    assert.same({ "", "", 0 }, { folder:run("check a") })
    local _, errors = folder:sim("--mod a", function()
      floor()
      local guard, player =
        world.spawn("a:guard", vec3()), world.spawn("base:player", vec3(0, 0, 5))
      assert(sim.step_until(function()
        return player:health() < 100
      end, 600))
      assert(guard:animation() == "attack")
      assert((guard:socket("hand_right") - guard:socket("RightHand")):length() < 0.05)
      assert((guard:socket("tip") - guard:socket("hand_right")):length() > 0.5)
      assert(guard:socket("chest") == guard:socket(guard:bone("chest")))
    end)
    assert.equal("", errors)
  end)

  it("follows its files, and loses nothing to a reload that fails", function()
    mannequin(folder, "moves", { leg = 1.2, clips = { { "jerk", "wave" }, { "advance" } } })
    folder:sim("--mod a", function()
      floor()
      local guard = world.spawn("a:guard", vec3(), { start = "dead", corpse_time = 99 })
      sim.step(1)
      guard:ragdoll(false)
      guard:play("wave", { from = 1, loop = false, fade = 0 })
      sim.step(120)
      assert(guard:socket("LeftHand").y > 1.9)
      os.execute("cp moves.* a/assets/")
      edit("a/scripts/init.lua", "})", '}) aggro.actor("b", { extends = "guard", model_yaw = 9 })')
      edit("a/scripts/init.lua", "9 })", '9 }) aggro.actor("c", { health = "much" })')
      assert(not sim.reload())
      assert(guard:socket("LeftHand").y > 1.9 and not guard:has_clip("advance"))
      assert(not world.spawn("a:guard", vec3(5, 0, 0), { model_yaw = 9 }):has_clip("advance"))
      edit("a/scripts/init.lua", '"much"', "1")
      assert(sim.reload())
      assert(guard:animation() == "wave" and guard:has_clip("advance"))
      assert(guard:socket("LeftHand").y < 1.6)
    end)
  end)

  it("is saved and recorded, with whose files it names", function()
    folder:mod("b", {
      ["scripts/init.lua"] = function()
        aggro.on("dress", function(event)
          event.actor:set("animations", { "moves.gltf", "base:models/knight.glb" })
        end)
      end,
    }, 'dependencies = { "a" }')
    mannequin(folder, "b/assets/moves", { leg = 1.2, clips = { { "raise", "salute" } } })
    local place = folder:sim("--mod a --mod b --record run.replay", function()
      floor()
      local guard = world.spawn("a:guard", vec3(), { name = "it", model_yaw = 90 })
      sim.step(5)
      aggro.emit("dress", { actor = guard })
      sim.step(5)
      guard:play("salute", { layer = "chest" })
      sim.step(5)
      assert(sim.save("one.save"))
      sim.step(30)
      print(guard:socket("tip"), guard:animation(true))
    end)
    local again = folder:sim("--mod a --mod b", function()
      assert(sim.load("one.save"))
      sim.step(30)
      local guard = assert(world.find("it"))
      print(guard:socket("tip"), guard:animation(true))
    end)
    contains(place, "salute")
    assert.equal(place, again)
    assert.equal(0, select(3, folder:run("replay run.replay --verify")))
  end)

  it("has its mistakes named by check", function()
    folder:write("a/scripts/enemies/slips.lua", function()
      local slips = aggro.actor("slips", {
        model = "body.gltf",
        animations = { "moves.gltf", "move.gltf", "base:models/wolf.glb" },
        bones = { head = "Hed", leftHand = "LeftHand" },
        texture = "skin.png",
        model_yaw = "90",
        markers = { wave = { hit = 5 } },
      })
      function slips.on.spawned(self)
        self:play("wave")
        self:play("waev")
      end
    end)
    local output, _, status = folder:run("check a")
    assert.equal(1, status)
    for part, message in pairs({
      ["aggro.actor"] = 'a has no model "move.gltf" (did you mean "moves.gltf"?)',
      wolf = 'a:slips: for "animations", it cannot play the clips of base/assets/models/wolf.glb',
      Hed = 'warning: a:slips: for "bones", the model has no node "Hed" (did you mean "Head"?)',
      leftHand = 'warning: a:slips: for "bones", a humanoid has no part "leftHand" (did you mean "left_hand"?)',
      skin = 'warning: a:slips: for "texture", a has no image "skin.png"',
      model_yaw = 'warning: a:slips: for "model_yaw", it must be a number, not "90"',
      markers = 'a:slips: the marker "hit" of "wave" is at 5 s, past the end',
      waev = 'slips has no clip "waev" (did you mean "wave"?)',
    }) do
      contains(output, folder:place("a/scripts/enemies/slips.lua", part) .. ": " .. message)
    end
    assert.equal(8, support.count(output, "slips.lua"))
  end)

  it("is all that the manual's recipe needs, and is packed", function()
    folder:run("new mod thugs")
    for _, name in ipairs({ "Male_Casual.fbx", "human-addon-animations.glb" }) do
      local path = support.data("models/" .. name) or pending("it needs AGGRO_TEST_DATA")
      folder:write("thugs/assets/models/" .. name, support.read(path))
    end
    local recipe = support.read("docs/characters.md"):match("```lua\n(.-)```")
    folder:write("thugs/scripts/enemies/thug.lua", recipe)
    assert.same({ "", "", 0 }, { folder:run("check thugs") })
    assert.equal(0, select(3, folder:run("pack thugs -o thugs.zip")))
    local _, errors = folder:sim("--mod thugs.zip", function()
      floor()
      local thug, player =
        world.spawn("thugs:thug", vec3()), world.spawn("base:player", vec3(0, 0, 6))
      assert(sim.step_until(function()
        return player:health() < 100
      end, 600))
      assert(thug:animation() == "Fighting Right Jab")
      thug:hurt(1000)
      sim.step(180)
      assert(thug:socket("Head").y < 0.5)
    end)
    assert.equal("", errors)
  end)
end)
