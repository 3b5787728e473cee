-- An actor's body: its page, and the overlays for hit zones, sweeps and root paths.
local canvas = require "view.canvas"
local format = require "view.tools.inspector.format"
local gizmos = require "view.tools.inspector.gizmos"
local theme = require "view.theme"

local debug = aggro.debug

local body = {}

local SWEEP, ROOT_PATH, AIM = "#ffb347", "#ff6ad5", "#b8ffc8"

---@param actor aggro.Actor
---@param labelled boolean
function body.draw_zones(actor, labelled)
  for _, zone in ipairs(debug.draw_zones(actor)) do
    if labelled and zone.damage ~= 1 then
      gizmos.tag(
        zone.position,
        ("%s ×%s"):format(zone.name, format.number(zone.damage)),
        theme.paper
      )
    end
  end
end

---A mod may keep something else under that name.
---@param actor aggro.Actor
---@return { path: { from: vec3, to: vec3 }[], hits: table[] }?
local function sweep_of(actor)
  local sweep = actor.state_data.sweep
  local first = type(sweep) == "table" and type(sweep.path) == "table" and sweep.path[1]
  local fits = type(first) == "table" and getmetatable(first.to) == "vec3"
  return fits and type(sweep.hits) == "table" and sweep or nil
end

---The blade at each moment of the latest swing, fainter the older it is.
---@param actor aggro.Actor
function body.draw_sweep(actor)
  local sweep = sweep_of(actor)
  if not sweep then return end
  for i, blade in ipairs(sweep.path) do
    gizmos.line(blade.from, blade.to, canvas.fade(SWEEP, 0.2 + 0.8 * i / #sweep.path), 1.5)
    if i > 1 then gizmos.line(sweep.path[i - 1].to, blade.to, SWEEP) end
  end
  for _, hit in ipairs(sweep.hits) do
    gizmos.dot(hit.position, 5, theme.danger)
    gizmos.tag(hit.position, hit.zone and "hit: " .. hit.zone or "hit", theme.paper)
  end
end

---@param actor aggro.Actor
function body.draw_root_path(actor)
  local pose = debug.pose(actor)
  local path, warp = pose.root_path, pose.warp
  if path then
    gizmos.path(path, canvas.fade(ROOT_PATH, pose.root_motion and 1 or 0.45), 3)
    gizmos.dot(path[#path] + gizmos.LIFT, 4, ROOT_PATH)
  end
  if not warp then return end
  gizmos.path({ actor:position(), warp.to }, theme.accent, 1.5)
  gizmos.ring(warp.to, math.max(warp.within, 0.1), theme.accent)
end

---Where it looks, and what it reaches for.
---@param actor aggro.Actor
function body.draw_aims(actor)
  local pose = debug.pose(actor)
  if pose.look_at then gizmos.line(actor:eye(), pose.look_at, canvas.fade(AIM, 0.6), 1) end
  for _, reach in ipairs(pose.reaches) do
    gizmos.dot(reach.position, 4, AIM)
    gizmos.tag(reach.position, reach.node, theme.paper)
  end
end

---@param rows view.Row[]
---@param actor aggro.Actor
local function add_clips(rows, actor)
  for _, upper in ipairs({ false, true }) do
    local clip, seconds = actor:animation(upper)
    local info = clip and actor:clip_info(clip)
    local text = info and ("%s, %.2f of %.2f s"):format(clip, seconds, info.length)
    if text or not upper then
      rows[#rows + 1] = { name = upper and "upper layer" or "clip", value = text or "none" }
    end
  end
end

---@param rows view.Row[]
---@param pose aggro.DebugPose
local function add_orders(rows, pose)
  local warp = pose.warp
  local moving = pose.root_motion and "moves it" or pose.root_path and "off: only the model moves"
  rows[#rows + 1] = moving and { name = "root motion", value = moving } or nil
  if warp then
    rows[#rows + 1] = { name = "warps to", value = format.value(warp.to) }
    rows[#rows + 1] =
      { name = "to be within", value = ("%.1f m at %.2f s"):format(warp.within, warp.by) }
  end
  rows[#rows + 1] =
    { name = "looks at", value = pose.look_at and format.value(pose.look_at) or "nothing" }
  for _, reach in ipairs(pose.reaches) do
    rows[#rows + 1] = { name = reach.node .. " reaches", value = format.value(reach.position) }
  end
end

---@param rows view.Row[]
---@param actor aggro.Actor
local function add_poise(rows, actor)
  if type(actor.props.poise) ~= "number" and not actor.data.poise_worn then return end
  local locked = require("ai.cooldown").left(actor, "stagger")
  rows[#rows + 1] = { heading = "Poise" }
  rows[#rows + 1] = { name = "left", value = format.number(require("combat.poise").left(actor)) }
  rows[#rows + 1] = locked > 0
      and { name = "cannot stagger", value = ("for %.1f s"):format(locked) }
    or nil
end

---@param actor aggro.Actor
---@return view.Row[]
function body.rows(actor)
  local pose, rows = debug.pose(actor), { { heading = "Pose" } }
  add_clips(rows, actor)
  add_orders(rows, pose)
  local ragdoll = actor:ragdoll_state()
  rows[#rows + 1] = ragdoll and { name = "ragdoll", value = ragdoll } or nil
  add_poise(rows, actor)
  if pose.hidden[1] then rows[#rows + 1] = { heading = "Hidden nodes" } end
  for _, name in ipairs(pose.hidden) do
    rows[#rows + 1] = { name = name }
  end
  for _, name in ipairs(pose.shown) do
    rows[#rows + 1] = { name = "but not " .. name, color = theme.dim }
  end
  return rows
end

return body
