-- An actor that uses root motion, a gaze, a reach, zones and borrowed clips at once, while its props
-- and its files change.
local support = require "support"

local function start()
  floor()
  local foe = world.spawn("a:post", vec3(0, 0, 9), { name = "foe" })
  local it = world.spawn("a:fighter", vec3(), { name = "it" })
  it:attach("base:models/sword.glb", "hand_right", { pitch = 10 })
  it:show("foot_left", false)
  it:look_at(vec3(9, 1, 9))
  it:reach("hand_left", foe)
  it:play("lunge", { loop = false, warp = { to = foe, by = 0.9, within = 2 } })
  aggro.physics.fire({ from = vec3(12, 1, 0), direction = vec3(0, 0, 1), speed = 6, homing = it })
  sim.step(45)
  return it, foe
end

local function zone_at(place)
  local hit = aggro.physics.raycast(place + vec3(0, 0.1, 0.8), place)
  return hit and hit.zone
end

-- All that can be seen of its pose, for a second and a half.
local function story(it)
  local lines = {}
  for i = 1, 9 do
    sim.step(10)
    local head = it:socket("head")
    lines[i] = ("%s %s %s %s"):format(sim.hash(), head, it:socket("tip"), zone_at(head))
  end
  return table.concat(lines, "\n")
end

describe("an actor in the middle of a lunge", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", {
      ["assets/body.glb"] = support.read("assets/models/troll.glb"),
      ["assets/moves.glb"] = support.read("examples/warden/assets/models/warden.glb"),
      ["assets/other.glb"] = support.read("assets/models/knight.glb"),
      ["assets/block.obj"] = support.read("tests/spec/fixtures/block.obj"),
      ["scripts/init.lua"] = function()
        aggro.actor("post", { movement = "none" })
        aggro.actor("fighter", {
          model = "body.glb",
          animations = { "moves.glb" },
          zones = true,
          plant_feet = true,
          health = 100,
        })
      end,
    })
  end)
  after_each(function()
    folder:remove()
  end)

  it("lands it, with the same pose, when it is given more clips", function()
    local _, errors = folder:sim("--mod a", function()
      local hands = {}
      for i = 1, 2 do
        local it = start()
        if i == 2 then it:set("animations", { "a:moves.glb", "a:other.glb" }) end
        sim.step(9)
        assert(math.abs(it:position().z - 7) < 0.05, it:position().z)
        assert(zone_at(it:socket("head")) == "head")
        hands[i] = it:socket("hand_left") + it:socket("head") + it:socket("tip")
      end
      assert((hands[1] - hands[2]):length() < 1e-3)
    end)
    assert.equal("", errors)
  end)

  it("lands it at another scale, where its zones then are", function()
    folder:sim("--mod a", function()
      local it = start()
      it:set("scale", 3)
      sim.step(9)
      assert(math.abs(it:position().z - 7) < 0.05, it:position().z)
      assert(it:socket("head").y > 3 and zone_at(it:socket("head")) == "head")
    end)
  end)

  for name, change in pairs({
    ["its model is replaced"] = 'it:set("model", "a:other.glb")',
    ["its clip is taken away"] = 'it:set("animations", {})',
    ["a reload takes its clip away"] = 'assert(os.rename("a/assets/other.glb", "a/assets/moves.glb") and sim.reload())',
  }) do
    it("stops where it is when " .. name, function()
      folder:write("change.lua", "return function(it, sim) " .. change .. " end")
      folder:sim("--mod a", function()
        local it = start()
        local place = it:position()
        assert(it:velocity():length() > 10)
        dofile("change.lua")(it, sim)
        sim.step(120)
        assert(it:distance_to(place) < 0.1, it:distance_to(place))
        assert(zone_at(it:socket("head")) == "head")
      end)
    end)
  end

  for prop, value in pairs({
    model = "a:other.glb",
    animations = { "a:other.glb", "a:moves.glb" },
    scale = 0.5,
    model_yaw = 90,
  }) do
    for _, limp in ipairs({ false, true }) do
      it(("is saved whole after its %s is set, limp: %s"):format(prop, limp), function()
        folder:sim("--mod a", function()
          local it = start()
          if limp then it:ragdoll(true) end
          sim.step(2)
          it:set(prop, value)
          it:attach("base:models/sword.glb", "hand_right")
          sim.step(2)
          assert(sim.save("a.save"))
          local hash, head = sim.hash(), it:socket("head")
          local expected = story(it)
          assert(sim.load("a.save"))
          it = world.find("it")
          assert(sim.hash() == hash and (it:socket("head") - head):length() < 1e-4)
          local found = story(it)
          assert(limp or found == expected, found .. "\n\n" .. expected)
        end)
      end)
    end
  end

  it("goes on as it was after a reload of its files is refused", function()
    local output = folder:sim("--mod a", function()
      local stories = {}
      for i = 1, 2 do
        if i == 1 then assert(start() and sim.save("a.save")) end
        assert(sim.load("a.save"))
        if i == 2 then
          assert(os.rename("a/assets/other.glb", "a/assets/body.glb"))
          edit(
            "a/scripts/init.lua",
            "zones = true",
            'model_yaw = 30, zones = { x = { node = "no" } }'
          )
          assert(not sim.reload())
        end
        stories[i] = story(world.find("it"))
      end
      print(stories[1] == stories[2] or table.concat(stories, "\n\n"))
      edit("a/scripts/init.lua", '"no"', '"head"')
      assert(sim.reload())
      print(zone_at(world.find("it"):socket("head")))
    end)
    assert.equal("true\nx\n", output)
  end)

  it("loads from a save when its model has lost its skeleton", function()
    folder:write("a/assets/bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    folder:sim("--mod a", function()
      start():play("chop", { layer = "chest" })
      assert(sim.save("a.save"))
      floor()
      edit("a/scripts/init.lua", "body.glb", "bare.obj")
      assert(sim.reload())
      assert(sim.load("a.save"))
      sim.step(30)
      assert(not world.find("it"):animation() and not world.find("it"):has_socket("tip"))
    end)
  end)
end)
