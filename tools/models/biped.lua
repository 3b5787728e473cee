-- The body and the clips of everything that walks on two legs and has two arms.
local model = require "model"

local biped = {}

---@class tools.Build
---@field limbs string
---@field coat string
---@field ends string the hands and feet
---@field girth number
---@field hunch? number degrees

---The head is left bare, and is the node that the next solids go on.
---@param m tools.Model
---@param build tools.Build
function biped.body(m, build)
  local g, hunch = build.girth, build.hunch or 0
  m:node("hips", "root", { 0, 0.9, 0 })
  m:box(build.coat, { 0, 0.86, 0 }, { 0.48 * g, 0.26, 0.32 * g }, 0.8)
  m:node("chest", "hips", { 0, 0.98, 0 })
  m:box(build.coat, { 0, 1.21, 0 }, { 0.4 * g, 0.48, 0.26 * g }, 1.25)
  model.both_sides(function(x, side)
    local hip, shoulder = x * 0.12 * g, x * 0.32 * g
    m:node("leg" .. side, "hips", { hip, 0.85, 0 })
    m:box(build.limbs, { hip, 0.65, 0 }, { 0.15 * g, 0.42, 0.16 * g }, 1.25)
    m:node("shin" .. side, "leg" .. side, { hip, 0.46, 0 })
    m:box(build.limbs, { hip, 0.29, 0 }, { 0.12 * g, 0.38, 0.13 * g }, 1.2)
    m:box(build.ends, { hip, 0.06, 0.05 }, { 0.16 * g, 0.12, 0.3 }, 0.85)
    m:node("arm" .. side, "chest", { shoulder, 1.38, 0 })
    m:box(build.limbs, { shoulder, 1.27, 0 }, { 0.11 * g, 0.36, 0.12 * g }, 1.45)
    m:node("forearm" .. side, "arm" .. side, { shoulder, 1.1, 0 })
    m:box(build.limbs, { shoulder, 0.98, 0 }, { 0.1 * g, 0.28, 0.1 * g }, 1.15)
    m:node("hand" .. side, "forearm" .. side, { shoulder, 0.8, 0 })
    m:box(build.ends, { shoulder, 0.8, 0 }, { 0.11 * g, 0.12, 0.12 * g })
    m.stance["arm" .. side], m.stance["forearm" .. side] = { -10 - hunch, 0, x * 6 }, { -55 }
  end)
  m:node("head", "chest", { 0, 1.46, 0 })
  m.stance.chest, m.stance.head = { hunch }, { -hunch }
end

---A socket on the left forearm that faces forward.
---@param m tools.Model
function biped.shield_strap(m)
  m:node("strap", "forearm_left", { 0.32, 0.72, 0 })
  m.stance.strap = { 65, 0, 0 }
end

---@param m tools.Model
---@param name string
---@param seconds number for two steps
---@param stride number degrees; negative to go backwards
---@param lean number degrees
---@param crouch? number degrees
function biped.gait(m, name, seconds, stride, lean, crouch)
  local bent, swing = crouch or 0, math.abs(stride)
  m:cycle(name, seconds, function(sine, cosine)
    local sink = 0.8 * (1 - math.cos(math.rad(bent))) + swing * 0.0015 * sine * sine
    local lift = 1.4 * stride * cosine
    return {
      hips = { move = { 0, -sink, 0 } },
      chest = { lean, swing * 0.12 * sine },
      head = { -lean / 2 },
      leg_left = { -stride * sine - bent },
      leg_right = { stride * sine - bent },
      shin_left = { math.max(lift, 0) + 2 * bent },
      shin_right = { math.max(-lift, 0) + 2 * bent },
      arm_left = { swing * 0.5 * sine },
      arm_right = { -swing * 0.25 * sine },
    }
  end)
end

---An overhead blow with one arm or both, that lands after `windup`.
---@param m tools.Model
---@param name string
---@param sides string[] "_right", "_left" or both
---@param windup number
---@param recovery number
function biped.blow(m, name, sides, windup, recovery)
  local twist = #sides == 2 and 0 or sides[1] == "_right" and 25 or -25
  local raised = { chest = { -12, -twist } }
  local landed =
    { chest = { 20, twist }, leg_left = { -22 }, shin_left = { 22 }, leg_right = { 14 } }
  for _, side in ipairs(sides) do
    raised["arm" .. side] = { -135 }
    landed["arm" .. side], landed["forearm" .. side] = { -55 }, { 45 }
    landed["hand" .. side] = { 65 }
  end
  m:clip(name, {
    { 0, {} },
    { windup * 0.7, raised },
    { windup, landed },
    { windup + recovery * 0.4, landed },
    { windup + recovery, {} },
  })
end

---Head back and arms wide, for a second.
---@param m tools.Model
---@param name string
---@param seconds number
function biped.shout(m, name, seconds)
  local wide = {
    chest = { -18, scale = 1.06 },
    head = { -22 },
    arm_left = { -50, 0, 50 },
    arm_right = { -50, 0, -50 },
  }
  m:clip(name, { { 0, {} }, { seconds * 0.25, wide }, { seconds * 0.8, wide }, { seconds, {} } })
end

---@param m tools.Model
function biped.guard(m)
  m:cycle("block", 1, function(sine)
    return {
      chest = { 10 + sine, -20 },
      arm_left = { -55, -15 },
      strap = { 45, 30 },
      leg_left = { -20 },
      shin_left = { 25 },
      leg_right = { 10 },
    }
  end)
  local low = {
    hips = { 0, 0, 12, move = { 0, -0.25, 0 } },
    chest = { 30 },
    leg_left = { -45, 0, 15 },
    leg_right = { -45, 0, -25 },
    shin_left = { 85 },
    shin_right = { 85 },
  }
  m:clip("dodge", { { 0, {} }, { 0.1, low }, { 0.3, low }, { 0.45, {} } })
end

---idle, walk, run, hit and death.
---@param m tools.Model
function biped.clips(m)
  m:cycle("idle", 3, function(sine)
    return { chest = { 1.5 * sine }, arm_left = { 2 * sine }, arm_right = { 2 * sine } }
  end)
  biped.gait(m, "walk", 1, 26, 3)
  biped.gait(m, "run", 0.6, 48, 14)
  m:clip("hit", { { 0, {} }, { 0.08, { chest = { -20, 10 }, head = { -15 } } }, { 0.3, {} } })
  local hunch = m.stance.chest[1]
  local buckled = {
    hips = { -20, move = { 0, -0.2, -0.1 } },
    leg_left = { -25 },
    leg_right = { -15 },
    shin_left = { 70 },
    shin_right = { 60 },
    head = { -25 },
  }
  local fallen = {
    hips = { -88, move = { 0, -0.72, -0.4 } },
    chest = { -hunch },
    head = { hunch, 30 },
    arm_left = { 10 + hunch, 0, 55 },
    arm_right = { 10 + hunch, 0, -65 },
    forearm_left = { 50 },
    forearm_right = { 50 },
    hand_right = { 90 },
    leg_left = { 0, 0, 12 },
  }
  m:clip("death", { { 0, {} }, { 0.35, buckled }, { 0.8, fallen }, { 1, fallen } })
end

return biped
