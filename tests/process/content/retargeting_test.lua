local mannequin = require "content.mannequin"
local support = require "support"

local MOVES = { { "raise" }, { "jerk" }, { "advance" } }

local function body(model, props)
  props = props or {}
  props.model, props.movement = model, "none"
  return world.spawn("a:body", vec3(), props)
end

-- Where a part is at that moment of a clip.
local function place(actor, clip, seconds, part)
  actor:play(clip, { from = seconds, speed = 0, fade = 0, loop = false, restart = true })
  return actor:socket(actor:has_socket(part) and part or actor:bone(part))
end

local function close(a, b, within)
  assert((a - b):length() <= within, ("%s is not %s"):format(a, b))
end

describe("clips from another file", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", { ["scripts/init.lua"] = 'aggro.actor("body", {})' })
    mannequin(folder, "a/assets/moves", { prefix = "mixamorig:", unit = 0.01, clips = MOVES })
  end)
  after_each(function()
    folder:remove()
  end)

  local function copy_data(...)
    for _, name in ipairs({ ... }) do
      local path = support.data("models/" .. name) or pending("it needs AGGRO_TEST_DATA")
      folder:write("a/assets/" .. name:match("[^/]*$"), support.read(path))
    end
  end

  it("play exactly on a copy of their skeleton, in other units and another pose", function()
    mannequin(folder, "a/assets/copy", { prefix = "mixamorig1:", droop = 40 })
    folder:sim("--mod a", function()
      floor()
      local source, copy =
        body("a:moves.gltf"), body("a:copy.gltf", { animations = { "a:moves.gltf" } })
      for _, clip in ipairs({ "raise", "jerk", "advance" }) do
        for _, part in ipairs({ "left_hand", "right_hand", "head", "left_foot" }) do
          close(place(source, clip, 0.99, part), place(copy, clip, 0.99, part), 1e-4)
        end
      end
    end)
  end)

  for _, yaw in ipairs({ 0, 180 }) do
    it("fit another build that was made facing " .. yaw, function()
      mannequin(
        folder,
        "a/assets/dwarf",
        { leg = 0.45, arm = 0.8, droop = 50, spine = 1, yaw = yaw }
      )
      folder:sim("--mod a", function()
        floor()
        local dwarf = body("a:dwarf.gltf", { animations = { "a:moves.gltf" }, model_yaw = yaw })
        close(place(dwarf, "raise", 0, "left_hand"), vec3(1, 1, 0), 0.01)
        close(place(dwarf, "raise", 1, "left_hand"), vec3(0.2, 1.8, 0), 0.01)
        close(place(dwarf, "raise", 1, "right_hand"), vec3(-1, 1, 0), 0.01)
        close(place(dwarf, "raise", 1, "left_foot"), vec3(0.1, 0.1, 0), 0.01)
        local info = assert(dwarf:clip_info("advance"))
        close(info.travel, vec3(0, 0, 1), 0.01)
        assert(math.abs(info.turn - 90) < 1 and info.length == 1)
      end)
    end)
  end

  it("fit from a file whose nodes rest in the middle of a step", function()
    mannequin(folder, "a/assets/step", { kneel = 80, droop = 70, clips = { { "stand" } } })
    folder:sim("--mod a", function()
      floor()
      local knight = body("base:models/knight.glb", { animations = { "a:step.gltf" } })
      close(place(knight, "stand", 0, "left_foot"), vec3(0.12, 0.1, 0), 0.02)
      close(knight:socket_axes("foot_left"), vec3(0, 0, 1), 0.02)
    end)
  end)

  it("answer to their file's name if they are its only one", function()
    mannequin(folder, "a/assets/Wave Hello", { clips = { { "raise", "mixamo.com" } } })
    mannequin(folder, "a/assets/step", { clips = { { "advance", "mixamo.com" } } })
    folder:sim("--mod a", function()
      floor()
      local files = { "a:Wave Hello.gltf", "a:step.gltf", "a:moves.gltf" }
      local knight = body("base:models/knight.glb", { animations = files })
      assert(place(knight, "Wave Hello", 1, "left_hand").y > 1.9)
      assert(knight:animation() == "Wave Hello" and not knight:has_clip("moves"))
      assert(knight:clip_info("step").travel.z > 1.5)
      assert(knight:clip_info("mixamo.com").travel.z == 0)
    end)
  end)

  it("reach the parts that a VRM names, whatever its bones are called", function()
    local function swapped(name)
      return (name:gsub("%u%l+", { Left = "Right", Right = "Left" }, 1))
    end
    local function table_of(index)
      local bones = {}
      for _, side in ipairs({ "Left", "Right" }) do
        for part, node in pairs({ UpperArm = "Arm", UpperLeg = "UpLeg" }) do
          bones[side:lower() .. part] = { node = index[side .. node] }
        end
        for part, node in pairs({ LowerArm = "ForeArm", LowerLeg = "Leg" }) do
          bones[side:lower() .. part] = { node = index[side .. node] }
        end
      end
      return { VRMC_vrm = { humanoid = { humanBones = bones } } }
    end
    mannequin(folder, "a/assets/avatar", { rename = swapped, extensions = table_of })
    folder:sim("--mod a", function()
      floor()
      local avatar = body("a:avatar.gltf", { animations = { "a:moves.gltf" } })
      assert(avatar:bone("left_upper_arm") == "RightArm")
      assert(place(avatar, "raise", 1, "RightHand").y > 2)
    end)
  end)

  it("keep feet on the floor and hands raised, between other people's rigs", function()
    local models = { "Knight.glb", "Male_Casual.fbx", "human-zombie.glb", "CesiumMan.glb" }
    copy_data("kenney/characterMedium.fbx", "kenney/idle.fbx", table.unpack(models))
    table.insert(models, "characterMedium.fbx")
    folder:sim("--mod a", function()
      floor()
      for _, model in ipairs(models) do
        local files = { "base:models/knight.glb", "a:idle.fbx", "a:moves.gltf" }
        local actor = body("a:" .. model, { animations = files })
        local standing = actor:socket(actor:bone("left_foot")).y
        local height = actor:socket(actor:bone("head")).y
        for _, clip in ipairs({ "walk", "Root|Idle" }) do
          for seconds = 0, 0.8, 0.1 do
            local lower = math.min(
              place(actor, clip, seconds, "left_foot").y,
              place(actor, clip, seconds, "right_foot").y
            )
            assert(math.abs(lower - standing) < 0.04 * height, model .. " " .. clip)
          end
        end
        assert(place(actor, "raise", 1, "left_hand").y > height, model)
        assert(place(actor, "death", 5, "head").y < 0.4 * height, model)
      end
    end)
  end)

  it("swing a short leg with a long boot the way that the source's swings", function()
    copy_data("kenney/run.fbx", "Knight.glb")
    folder:sim("--mod a", function()
      floor()
      local source, actor =
        body("a:run.fbx"), body("a:Knight.glb", { animations = { "a:run.fbx" } })
      local function thigh(of, seconds)
        local knee = place(of, "Root|Run", seconds, "left_lower_leg")
        return (knee - place(of, "Root|Run", seconds, "left_upper_leg")):normalized()
      end
      for seconds = 0, 0.66, 0.03 do
        assert(thigh(source, seconds):dot(thigh(actor, seconds)) > math.cos(math.rad(45)), seconds)
      end
    end)
  end)

  it("play exactly on other people's models of one skeleton", function()
    copy_data("kenney/characterMedium.fbx", "kenney/run.fbx", "Knight.glb")
    copy_data("Med_MovementAdvanced.glb")
    folder:sim("--mod a", function()
      floor()
      for _, case in ipairs({
        { "a:characterMedium.fbx", "a:run.fbx", "Root|Run" },
        { "a:Knight.glb", "a:Med_MovementAdvanced.glb", "Rig_Medium|Dodge_Left" },
      }) do
        local source, actor = body(case[2]), body(case[1], { animations = { case[2] } })
        for _, part in ipairs({ "left_hand", "head", "right_toes" }) do
          close(place(source, case[3], 0.21, part), place(actor, case[3], 0.21, part), 1e-3)
        end
        close(source:clip_info(case[3]).travel, actor:clip_info(case[3]).travel, 1e-3)
      end
    end)
  end)

  it("play exactly on a copy of a skeleton that is no humanoid", function()
    local wolf = support.read("assets/models/wolf.glb")
    folder:write("a/assets/tricks.glb", (wolf:gsub('"attack"', '"pounce"')))
    folder:sim("--mod a", function()
      floor()
      local actor = body("base:models/wolf.glb", { animations = { "a:tricks.glb" } })
      for _, socket in ipairs({ "jaw", "tail", "foot1_left" }) do
        close(place(actor, "attack", 0.3, socket), place(actor, "pounce", 0.3, socket), 1e-6)
      end
    end)
  end)
end)
