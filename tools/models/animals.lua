-- The scorpion and the chicken.
local model = require "model"
local palette = require "palette"

local SHELL, JOINT, TAIL_JOINTS = "#a8452a", "#5c2418", 4

---@type table<string, fun(m: tools.Model)>
local animals = {}

---@param m tools.Model
local function scorpion_body(m)
  m:node("body", "root", { 0, 0.38, 0 })
  m:turned(
    SHELL,
    { 0, 0.38, -0.5 },
    { { 0, 0.12 }, { 0.3, 0.26 }, { 0.75, 0.25 }, { 1, 0.13 } },
    "z"
  )
  model.both_sides(function(x, side)
    m:on("body"):box("#ffe04a", { x * 0.07, 0.53, 0.44 }, { 0.05, 0.05, 0.05 })
    for leg = 1, 3 do
      local z = 0.4 - leg * 0.24
      m:node("leg" .. leg .. side, "body", { x * 0.2, 0.4, z })
      m:box(JOINT, { x * 0.4, 0.42, z }, { 0.42, 0.06, 0.06 })
      m:box(JOINT, { x * 0.6, 0.22, z }, { 0.02, 0.44, 0.02 }, 3.5)
    end
    m:node("claw" .. side, "body", { x * 0.18, 0.36, 0.4 })
    m:turned(JOINT, { x * 0.18, 0.36, 0.4 }, { { 0, 0.05 }, { 0.3, 0.05 } }, "z")
    for finger = -1, 1, 2 do
      local at = { x * 0.18 + finger * 0.07, 0.36, 0.62 }
      m:turned(SHELL, at, { { 0, 0.05 }, { 0.12, 0.085 }, { 0.4, 0.01 } }, "z")
    end
    m.stance["claw" .. side] = { 0, x * 22 }
  end)
  for joint = 1, TAIL_JOINTS do
    local at = { 0, 0.1 + joint * 0.3, -0.45 }
    m:node("tail" .. joint, joint == 1 and "body" or "tail" .. joint - 1, at)
    m:turned(SHELL, at, { { -0.03, 0.06 }, { 0.14, 0.115 - joint * 0.008 }, { 0.32, 0.055 } })
    m.stance["tail" .. joint] = { joint == 1 and -45 or 45 }
  end
  m:turned(palette.BONE, { 0, 1.6, -0.45 }, { { 0, 0.06 }, { 0.26, 0.004 } })
end

---@param body tools.Bend
---@param tail number degrees more at each joint
---@param claws number degrees up
---@param leg? fun(x: integer, leg: integer): tools.Bend
---@return tools.Pose
local function scorpion_pose(body, tail, claws, leg)
  local pose = { body = body }
  for joint = 1, TAIL_JOINTS do
    pose["tail" .. joint] = { tail }
  end
  model.both_sides(function(x, side)
    pose["claw" .. side] = { -claws }
    for index = 1, 3 do
      pose["leg" .. index .. side] = leg and leg(x, index)
    end
  end)
  return pose
end

function animals.scorpion(m)
  scorpion_body(m)
  m:cycle("idle", 2, function(sine, cosine)
    return scorpion_pose({}, 3 * sine, 4 * cosine)
  end)
  for _, gait in ipairs({ { "walk", 0.7 }, { "run", 0.3 } }) do
    m:cycle(gait[1], gait[2], function(sine, cosine)
      return scorpion_pose({ 0, 2 * sine }, 2 * sine, 5, function(x, leg)
        local beat = x * (-1) ^ leg
        return { 0, -x * beat * 20 * sine, x * math.max(beat * 14 * cosine, 0) }
      end)
    end)
  end
  m:cycle("celebrate", 0.6, function(sine, cosine)
    return scorpion_pose({ -15, 0, 12 * sine }, 8 * cosine, 45 + 20 * cosine)
  end)
  local reared, lunge = scorpion_pose({ -22 }, -10, 45), { 6, move = { 0, 0, 0.45 } }
  local snapped = scorpion_pose(lunge, 0, -5)
  snapped.claw_left, snapped.claw_right = { 0, -28 }, { 0, 28 }
  local stung = scorpion_pose(lunge, -18, 10)
  stung.tail1 = { 85 }
  local curled = scorpion_pose({ 0, 0, 170, move = { 0, -0.1, 0 } }, 12, -60, function(x)
    return { 0, 0, -x * 65, scale = 0.8 }
  end)
  curled.tail1 = { -85 }
  for joint = 2, TAIL_JOINTS do
    curled["tail" .. joint] = { -110 }
  end
  m:clip("roar", { { 0, {} }, { 0.25, reared }, { 0.8, reared }, { 1, {} } })
  m:clip("attack", { { 0, {} }, { 0.25, reared }, { 0.35, snapped }, { 0.85, {} } })
  m:clip("sting", { { 0, {} }, { 0.55, scorpion_pose({}, -18, 15) }, { 0.7, stung }, { 1.4, {} } })
  m:clip("hit", { { 0, {} }, { 0.08, scorpion_pose({ -10 }, 10, 20) }, { 0.3, {} } })
  m:clip("death", { { 0, {} }, { 0.3, reared }, { 1, curled } })
end

function animals.chicken(m)
  local white, yellow = "#f6f2e8", "#f0b020"
  m:node("body", "root", { 0, 0.22, 0 })
  m:turned(
    white,
    { 0, 0.25, -0.18 },
    { { 0, 0.06 }, { 0.08, 0.14 }, { 0.26, 0.14 }, { 0.35, 0.06 } },
    "z"
  )
  m:box(white, { 0, 0.38, -0.19 }, { 0.05, 0.16, 0.06 }, 2)
  m:node("head", "body", { 0, 0.3, 0.12 })
  m:turned(white, { 0, 0.32, 0.12 }, { { 0, 0.08 }, { 0.13, 0.065 }, { 0.18, 0.04 } })
  m:turned(yellow, { 0, 0.43, 0.17 }, { { 0, 0.028 }, { 0.07, 0.004 } }, "z")
  m:box("#d83030", { 0, 0.52, 0.12 }, { 0.02, 0.06, 0.07 }, 1.3)
  model.both_sides(function(x, side)
    m:on("head"):box(palette.DARK, { x * 0.056, 0.45, 0.14 }, { 0.016, 0.016, 0.016 })
    m:node("leg" .. side, "body", { x * 0.05, 0.15, 0 })
    m:box(yellow, { x * 0.05, 0.07, 0 }, { 0.02, 0.14, 0.02 })
    m:box(yellow, { x * 0.05, 0.008, 0.02 }, { 0.05, 0.016, 0.08 })
  end)
  for _, gait in ipairs({ { "walk", 0.45 }, { "run", 0.25 } }) do
    m:cycle(gait[1], gait[2], function(sine, cosine)
      return { leg_left = { 35 * sine }, leg_right = { -35 * sine }, head = { 12 * cosine } }
    end)
  end
  local peck = { body = { 35 }, head = { 65 }, leg_left = { -35 }, leg_right = { -35 } }
  m:clip(
    "idle",
    { { 0, {} }, { 0.7, { head = { 0, 40 } } }, { 1.1, {} }, { 1.25, peck }, { 1.5, {} } }
  )
  m:clip("attack", { { 0, {} }, { 0.15, peck }, { 0.4, {} } })
  m:clip("hit", { { 0, {} }, { 0.08, { body = { -20, scale = 1.2 } } }, { 0.3, {} } })
  m:clip("death", { { 0, {} }, { 0.4, { body = { 0, 0, 120, move = { 0, -0.06, 0 } } } } })
end

return animals
