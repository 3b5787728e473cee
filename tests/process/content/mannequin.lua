-- Writes a glTF skeleton with Mixamo's names and no mesh, of any build, with a few clips.
local gltf_writer = require "gltf_writer"

local function turn(axis, degrees)
  local q = { 0, 0, 0, math.cos(math.rad(degrees) / 2) }
  q[axis] = math.sin(math.rad(degrees) / 2)
  return q
end

-- `build` has `leg` and `arm` in metres, `droop` in degrees below a T-pose, `kneel` in degrees of the left knee,
-- `spine` as a count of
-- bones, `unit` in metres, `yaw`, and a `prefix` or a `rename` function for the bones.
local function skeleton(build)
  local nodes, index, unit = {}, {}, build.unit or 1
  local function add(name, parent, x, y, rotation)
    local shown = build.rename and build.rename(name) or (build.prefix or "") .. name
    index[name] = #nodes
    table.insert(
      nodes,
      { name = shown, translation = { x / unit, y / unit, 0 }, rotation = rotation }
    )
    local above = nodes[(index[parent] or -1) + 1]
    if above then above.children = above.children or {} end
    if above then table.insert(above.children, index[name]) end
  end
  local leg, arm, spine, top = build.leg or 0.9, build.arm or 0.6, build.spine or 3, "Hips"
  add("Armature", nil, 0, 0, turn(2, build.yaw or 0))
  nodes[1].scale = { unit, unit, unit }
  add("Hips", "Armature", 0, leg + 0.1)
  for i = 1, spine do
    add("Spine" .. i, top, 0, 0.3 / spine)
    top = "Spine" .. i
  end
  add("Head", top, 0, 0.3)
  for _, side in ipairs({ "Left", "Right" }) do
    local x = side == "Left" and 1 or -1
    add(side .. "Arm", top, 0.2 * x, 0.15, turn(3, -x * (build.droop or 0)))
    add(side .. "ForeArm", side .. "Arm", arm / 2 * x, 0)
    add(side .. "Hand", side .. "ForeArm", arm / 2 * x, 0)
    add(side .. "UpLeg", "Hips", 0.1 * x, 0)
    add(side .. "Leg", side .. "UpLeg", 0, -leg / 2, turn(1, x > 0 and build.kneel or 0))
    add(side .. "Foot", side .. "Leg", 0, -leg / 2)
  end
  return nodes, index, (leg + 0.1) / unit
end

-- Each lasts a second. "raise" lifts the left arm straight up, and "advance" goes 2 m ahead and
-- turns a quarter to the left.
local function clips(writer, index, hips, unit)
  local function channel(node, path, from, to, interpolation)
    local values = table.move(to, 1, #to, #from + 1, from)
    return {
      target = { node = index[node], path = path },
      input = writer:floats("SCALAR", { 0, 1 }),
      output = writer:floats(#to == 4 and "VEC4" or "VEC3", values),
      interpolation = interpolation,
    }
  end
  return {
    raise = { channel("LeftArm", "rotation", turn(3, 0), turn(3, 90)) },
    stand = { channel("LeftLeg", "rotation", turn(1, 0), turn(1, 0)) },
    jerk = { channel("LeftForeArm", "rotation", turn(2, -20), turn(2, -90), "STEP") },
    advance = {
      channel("Hips", "translation", { 0, hips, 0 }, { 0, hips, 2 / unit }),
      channel("Hips", "rotation", turn(2, 0), turn(2, 90)),
    },
  }
end

-- `build.clips` lists pairs of one of those clips and the name to give it.
return function(folder, path, build)
  local writer, animations = gltf_writer(), {}
  local nodes, index, hips = skeleton(build)
  local all = clips(writer, index, hips, build.unit or 1)
  for _, pair in ipairs(build.clips or {}) do
    local animation = { name = pair[2] or pair[1], channels = {}, samplers = {} }
    for i, given in ipairs(all[pair[1]]) do
      animation.channels[i] = { target = given.target, sampler = i - 1 }
      animation.samplers[i] =
        { input = given.input, output = given.output, interpolation = given.interpolation }
    end
    table.insert(animations, animation)
  end
  writer:write(folder, path, {
    nodes = nodes,
    animations = animations[1] and animations,
    extensions = build.extensions and build.extensions(index),
  })
end
