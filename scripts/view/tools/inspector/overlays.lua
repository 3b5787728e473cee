-- What can be drawn in the world while the inspector is open, each on a key of its own.
local body = require "view.tools.inspector.body"
local canvas = require "view.canvas"
local gizmos = require "view.tools.inspector.gizmos"
local light = require "view.tools.inspector.light"
local noise = require "view.tools.inspector.noise"
local theme = require "view.theme"
local format = require "view.tools.inspector.format"

local debug, draw, LIFT = aggro.debug, aggro.draw, gizmos.LIFT

local overlays = {}

local RANGE, MOST_CONES, MOST_ACTORS, CONE_STEP = 50, 16, 200, 3
local MOST_BODIES = 12
local ABOVE = 2 * LIFT -- the navmesh
local LEVEL_ONLY = { actors = false }

---@param most integer
---@param selected? aggro.Actor is always one of them
---@return aggro.Actor[]
local function nearest(most, selected)
  local list = { selected }
  for _, actor in ipairs(aggro.world.near(debug.eye(), RANGE)) do
    if #list == most then break end
    if actor ~= selected then list[#list + 1] = actor end
  end
  return list
end

---@param actor aggro.Actor
---@return vec3[] # from where it is
function overlays.route(actor)
  local goal = debug.goal(actor)
  if not (goal and goal.flight[1]) then return goal and actor:route() or {} end
  return table.move(goal.flight, 1, #goal.flight, 2, { actor:position() })
end

---As far as it sees each way at the height of its eyes, laid on the ground.
---@param actor aggro.Actor
---@param color string
local function draw_cone(actor, color)
  local props, eye, feet = actor.props, actor:eye(), actor:position()
  if not (actor:alive() and props.senses and props.senses[1] and props.sight_range > 0) then
    return
  end
  local fov, range = math.min(props.sight_fov, 360), math.min(props.sight_range, 4 * RANGE)
  local steps, last = math.max(math.ceil(fov / CONE_STEP), 1), nil
  for step = 0, steps do
    local way = actor:forward():rotated(fov * (step / steps - 0.5))
    local wall = not props.sight_through_walls
      and aggro.physics.raycast(eye, eye + way * range, LEVEL_ONLY)
    local far = eye + way * (wall and wall.distance - 0.05 or range)
    local ground = aggro.physics.raycast(far, far - vec3(0, eye.y - feet.y + 3, 0), LEVEL_ONLY)
    local point = (ground and ground.position or far + feet - eye) + ABOVE
    if fov < 360 and (step == 0 or step == steps) then draw.line(feet + ABOVE, point, color) end
    if last then
      draw.line(last, point, color)
      debug.draw_triangle(feet + ABOVE, last, point, canvas.fade(color, 0.16))
    end
    last = point
  end
end

---@param selected? aggro.Actor
local function draw_cones(selected)
  for _, actor in ipairs(nearest(MOST_CONES, selected)) do
    local calm = actor == selected and theme.accent or theme.paper
    draw_cone(actor, actor:visible()[1] and theme.danger or calm)
  end
end

---@param selected? aggro.Actor
local function draw_paths(selected)
  for _, actor in ipairs(nearest(MOST_ACTORS, selected)) do
    local route = overlays.route(actor)
    local color = actor:move_status() == "unreachable" and theme.danger or gizmos.ROUTE
    gizmos.path(route, canvas.fade(color, 0.75), 1.5)
    if route[2] then gizmos.dot(route[#route] + LIFT, 3, color) end
  end
end

---@param selected? aggro.Actor
local function draw_colliders(selected)
  for _, actor in ipairs(nearest(MOST_ACTORS, selected)) do
    local color = actor.props.solid and "#5cff7d" or "#c08cff"
    debug.draw_collider(actor, actor == selected and theme.accent or color)
  end
end

---@param center vec3
---@param size number
---@param color aggro.Color
local function draw_tile(center, size, color)
  local across, along = vec3(size, 0, 0), vec3(0, 0, size)
  debug.draw_triangle(center - across, center + across, center + along, color)
  debug.draw_triangle(center - across, center + across, center - along, color)
end

---@param actor aggro.Actor
local function draw_scores(actor)
  local places, low, high = debug.scores(actor), math.huge, -math.huge
  for _, place in ipairs(places) do
    low, high = math.min(low, place.score), math.max(high, place.score)
  end
  local chosen
  for _, place in ipairs(places) do
    local share = high > low and (place.score / 2 - low / 2) / (high / 2 - low / 2) or 1
    local color = { 0.15 + 0.85 * share ^ 2, 0.25 + 0.7 * share, 0.9 - 0.8 * share ^ 2 }
    draw_tile(place.point + ABOVE, 0.15 + 0.25 * share, place.refused and theme.danger or color)
    chosen = place.chosen and place or chosen
  end
  if not chosen then return end
  gizmos.ring(chosen.point, 0.4, theme.health, 3)
  gizmos.tag(chosen.point, "chosen: " .. format.number(chosen.score), theme.health)
end

---@param selected? aggro.Actor
local function draw_places(selected)
  local own = selected and debug.scores(selected)[1]
  for _, actor in ipairs(own and { selected } or nearest(MOST_CONES)) do
    draw_scores(actor)
  end
end

---@param draw_one fun(actor: aggro.Actor, is_selected: boolean)
---@return fun(selected?: aggro.Actor)
local function for_bodies(draw_one)
  return function(selected)
    local count = 0
    for _, actor in ipairs(nearest(MOST_ACTORS, selected)) do
      if count < MOST_BODIES and actor.props.model then
        count = count + 1
        draw_one(actor, actor == selected)
      end
    end
  end
end

---A mod may add its own, with an `action` that it has declared.
---@type { name: string, action: string, draw: fun(selected?: aggro.Actor) }[]
overlays.list = {
  { name = "Navmesh", action = "show_navmesh", draw = debug.draw_navmesh },
  { name = "Cones", action = "show_cones", draw = draw_cones },
  { name = "Paths", action = "show_paths", draw = draw_paths },
  { name = "Colliders", action = "show_colliders", draw = draw_colliders },
  { name = "Places", action = "show_places", draw = draw_places },
  { name = "Zones", action = "show_zones", draw = for_bodies(body.draw_zones) },
  { name = "Sweeps", action = "show_sweeps", draw = for_bodies(body.draw_sweep) },
  { name = "Root paths", action = "show_root_paths", draw = for_bodies(body.draw_root_path) },
  { name = "Light", action = "show_light", draw = light.draw },
  { name = "Noise", action = "show_noise", draw = noise.draw },
}

for number, overlay in ipairs(debug.enabled and overlays.list or {}) do
  aggro.input.action(overlay.action, { tostring(number % 10) })
end

---@param shown table<string, boolean>
---@param selected? aggro.Actor
function overlays.draw(shown, selected)
  for _, overlay in ipairs(overlays.list) do
    if shown[overlay.name] then overlay.draw(selected) end
  end
end

return overlays
