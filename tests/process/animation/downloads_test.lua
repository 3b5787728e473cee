-- Root motion, look-at and IK on other people's rigs. The figures are from their own files.
local support = require "support"

local function with_model(file, script)
  local path = support.data("models/" .. file)
  if not path then return pending(file .. " is not in AGGRO_TEST_DATA") end
  local folder = support.folder()
  finally(function()
    folder:remove()
  end)
  folder:mod("a", {
    ["assets/" .. file] = support.read(path),
    ["scripts/init.lua"] = ('aggro.actor("it", { model = "%s", solid = false })'):format(file),
  })
  return (folder:sim("--mod a", script))
end

describe("root motion", function()
  for _, case in ipairs({
    { "Med_MovementAdvanced.glb", "Rig_Medium|Dodge_Backward", "hips", "0.00 -0.65" },
    { "Med_MovementAdvanced.glb", "Rig_Medium|Dodge_Left", "hips", "0.50 0.00" },
    { "human-addon-animations.glb", "Crawl RM", "pelvis", "0.00 1.30" },
    { "human-addon-animations.glb", "Crawl", "pelvis", "0.00 0.00" },
    { "human-base-animations.glb", "Death01", "DEF-hand.L", "0.01 -0.46" },
    { "Male_Casual.fbx", "HumanArmature|Man_Death", "Foot.L", "0.01 1.76" },
  }) do
    local file, clip, node, travel = table.unpack(case)
    it("moves the actor and leaves the picture as it was: " .. clip, function()
      local output = with_model(file, function()
        floor()
        local moved, still, worst = world.spawn("a:it", vec3()), world.spawn("a:it", vec3()), 0
        moved:play(clip, { loop = false, root_motion = true })
        still:play(clip, { loop = false })
        for _ = 1, 180 do
          sim.step()
          worst = math.max(worst, (moved:socket(node) - still:socket(node)):length())
        end
        local at = moved:position()
        print(at.x, at.z, worst, (at - moved:clip_info(clip).travel):length())
      end)
      if not output then return end
      local x, z, worst, error = output:match("(%S+)\t(%S+)\t(%S+)\t(%S+)")
      assert.near(tonumber(travel:match("^%S+")), tonumber(x), 0.011)
      assert.near(tonumber(travel:match("%S+$")), tonumber(z), 0.011)
      assert.near(0, tonumber(worst) + tonumber(error), 0.005)
    end)
  end
end)

describe("a head and a limb", function()
  for _, case in ipairs({
    { "Knight.glb", "Idle", "head", "upperarm.r", "handslot.r" },
    { "human-addon-animations.glb", "Fighting Idle", "head", "upperarm_l", "hand_l" },
    { "Male_Casual.fbx", "HumanArmature|Man_Walk", "Head", "UpperLeg.L", "Foot.L" },
    { "Fox.glb", "Walk", "b_Head_05", "b_LeftUpperArm_09", "b_LeftHand_011" },
  }) do
    local file, clip, head, first, last = table.unpack(case)
    it("turn to their places over a clip: " .. file, function()
      local output = with_model(file, function()
        floor()
        local actor, point = world.spawn("a:it", vec3()), vec3(2000, 300, 2000)
        local z, y = actor:socket_axes(head)
        local ahead = vec3(y:cross(z).z, y.z, z.z) -- in the head's own space
        local length = (actor:socket(last) - actor:socket(first)):length()
        actor:play(clip)
        actor:look_at(point)
        sim.step(40)
        local place = actor:socket(first) + vec3(0, -0.4, 0.5) * length
        actor:reach(last, place)
        sim.step(12)
        z, y = actor:socket_axes(head)
        local facing = y:cross(z) * ahead.x + y * ahead.y + z * ahead.z
        print(facing:dot(point:normalized()) > 0.998, (actor:socket(last) - place):length() < 1e-3)
      end)
      if output then assert.equal("true\ttrue\n", output) end
    end)
  end
end)
