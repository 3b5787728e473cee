-- Ragdolls across a save and a reload, and on other people's rigs.
local support = require "support"

describe("ragdolls", function()
  local folder

  local function with_model(bytes, name)
    folder:mod("a", {
      ["assets/" .. name] = bytes,
      ["scripts/init.lua"] = ('aggro.actor("it", { model = "%s", solid = false })'):format(name),
    })
  end

  before_each(function()
    folder = support.folder()
  end)

  after_each(function()
    folder:remove()
  end)

  it("are saved as they are: falling, cut short, settled or rising", function()
    with_model(support.read("assets/models/knight.glb"), "body.glb")
    local output = folder:sim("--mod a", function()
      floor()
      local function heads()
        local all = {}
        for i, it in ipairs(world.actors()) do
          local head = it:socket("head")
          all[i] = ("%s %a %a %a"):format(it:ragdoll_state(), head.x, head.y, head.z)
        end
        return table.concat(all, "\n")
      end
      for i = 1, 32 do
        world.spawn("a:it", vec3(i / 4, 0, 0)):ragdoll(true, { impulse = vec3(0, 0, 5 * i) })
        if i == 2 then sim.step(180) end
      end
      world.actors()[1]:ragdoll(false)
      sim.step(10)
      local hash, before = sim.hash(), heads()
      assert(sim.save("s"))
      sim.step(5)
      assert(sim.hash() ~= hash and heads() ~= before)
      print(sim.load("s"))
      print(sim.hash() == hash, heads() == before)
      sim.step(170)
      print((select(2, heads():gsub("settled", ""))), world.actors()[1]:ragdoll_state())
    end)
    assert.equal("true\ntrue\ttrue\n31\tnil\n", output)
  end)

  it("stay down when their model is replaced, by a reload or before a load", function()
    with_model(support.read("assets/models/knight.glb"), "body.glb")
    folder:write("wolf.glb", support.read("assets/models/wolf.glb"))
    local output = folder:sim("--mod a", function()
      floor()
      world.spawn("a:it", vec3()):ragdoll(true)
      sim.step(40)
      assert(sim.save("s"))
      assert(os.rename("wolf.glb", "a/assets/body.glb"))
      for _, change in ipairs({ sim.reload, sim.load }) do
        assert(change("s"))
        sim.step(180)
        local it = world.actors()[1]
        local head = it:socket("head").y
        print(it:has_socket("cape"), it:ragdoll_state(), head > 0 and head < 0.4)
      end
    end)
    assert.equal(("false\tsettled\ttrue\n"):rep(2), output)
  end)

  it("rest on the whole head, though a bone past it has the skin", function()
    local path = support.data("models/human-zombie.glb")
    if not path then return pending("human-zombie.glb is not in AGGRO_TEST_DATA") end
    with_model(support.read(path), "body.glb")
    local output = folder:sim("--mod a", function()
      floor()
      local lowest = math.huge
      for turn = 1, 6 do
        local it = world.spawn("a:it", vec3())
        it:ragdoll(true, { impulse = vec3(math.sin(turn), 0, math.cos(turn)) * 200 })
        sim.step(180)
        local _, up = it:socket_axes("head")
        lowest = math.min(lowest, (it:socket("head") + up * 0.45).y)
      end
      print(lowest)
    end)
    assert(tonumber(output) > 0.2, output)
  end)

  for file, scale in pairs({
    ["Male_Casual.fbx"] = 0.38,
    ["Knight.glb"] = 0.7,
    ["CesiumMan.glb"] = 1.2,
    ["human-base-animations.glb"] = 1,
  }) do
    it("lie down whole, with their feet on their legs: " .. file, function()
      local path = support.data("models/" .. file)
      if not path then return pending(file .. " is not in AGGRO_TEST_DATA") end
      with_model(support.read(path), file)
      local output = folder:sim("--mod a", function()
        floor()
        local it = world.spawn("a:it", vec3(), { scale = scale })
        local function at(part)
          return it:socket(it:bone(part))
        end
        local shin = (at("left_foot") - at("left_lower_leg")):length()
        it:ragdoll(true, { impulse = vec3(100, 0, 100), position = at("head") })
        for _ = 1, 180 do
          sim.step()
          assert(math.abs((at("left_foot") - at("left_lower_leg")):length() - shin) < 1e-3)
          assert(math.min(at("left_foot").y, at("right_hand").y, at("head").y) > 0)
        end
        print(it:ragdoll_state(), at("head").y < 0.6)
      end)
      assert.equal("settled\ttrue\n", output)
    end)
  end
end)
