-- The first page: why the actor is in its state, what it senses, where it is going, and what holds it
-- back. The same is marked in the world.
local canvas = require "view.canvas"
local overlays = require "view.tools.inspector.overlays"
local gizmos = require "view.tools.inspector.gizmos"
local light = require "view.tools.inspector.light"
local theme = require "view.theme"
local format = require "view.tools.inspector.format"

local debug = aggro.debug

local why = {}

local MOST_SUBJECTS, NOTE_TICKS, FRESH_TICKS, NOISE_TICKS = 4, 120, 2, 180
local NO_ROUTE = {
  ["cut off"] = "nothing joins the two places",
  ["no footing"] = "it could not stand there",
  ["off the navmesh"] = "it is off the navmesh itself",
  immobile = "its `movement` does not let it travel",
}

---Those whom it matters whether it sees: its target, the player, and whoever it does see.
---@param actor aggro.Actor
---@return aggro.Actor[]
local function subjects(actor)
  local list, listed = {}, { [actor] = true }
  local function add(other)
    local fit = getmetatable(other) == "actor" and other:alive() and not listed[other]
    if not fit or #list == MOST_SUBJECTS then return end
    list[#list + 1], listed[other] = other, true
  end
  if not actor:alive() then return list end
  add(actor.data.target)
  add(aggro.world.player())
  for _, other in ipairs(actor:visible()) do
    add(other)
  end
  return list
end

---@param actor aggro.Actor
---@return table? # as `aggro.debug.events` gives it
local function last_noise(actor)
  for _, event in ipairs(debug.events(actor)) do
    if event.name == "heard" then return event end
  end
end

---@param actor aggro.Actor
---@param other aggro.Actor
---@return view.Row
local function sight_row(actor, other)
  local sight, name = debug.sight(actor, other), format.actor(other)
  local row = { right = ("%.1f m"):format(sight.distance), dot = theme.danger }
  if not sight.visible then
    local _, ago = actor:last_seen(other)
    row.text = ("Cannot see %s: %s"):format(name, format.sight(sight))
    row.below = ago and ("last seen %.1f s ago"):format(ago)
    return row
  end
  for _, team in ipairs(actor.props.senses or {}) do
    if team == other:team() then
      row.text, row.dot = "Sees " .. name, theme.health
      return row
    end
  end
  row.text = ('Ignores %s: its `senses` lack "%s"'):format(name, other:team())
  return row
end

---@param actor aggro.Actor
---@return view.Row
local function hearing_row(actor)
  local range, noise = actor.props.hearing_range or 0, last_noise(actor)
  if range == 0 then return { text = "Deaf: its `hearing_range` is 0", dot = theme.dim } end
  local player = aggro.world.player()
  local beyond = player and actor:distance_to(player) - range or 0
  local row = { text = ("Has heard nothing within %s m"):format(format.number(range)) }
  row.below = beyond > 0 and ("the player is out of earshot by %.1f m"):format(beyond) or nil
  row.dot = noise and theme.health or theme.dim
  if noise then
    row.text = "Heard " .. (noise.actor and format.actor(noise.actor) or "a noise")
    row.right = format.ago(noise.tick)
  end
  return row
end

---@param actor aggro.Actor
---@return view.Row
local function path_row(actor)
  local goal, status = debug.goal(actor), actor:move_status()
  if not goal then
    return { text = status == "moving" and "Moving, with no goal" or "No goal", dot = theme.dim }
  end
  local name = goal.actor and format.actor(goal.actor) or format.value(goal.position)
  local route, length = overlays.route(actor), 0
  if goal.why then
    local gap = ((route[#route] or actor:position()) - goal.position):length()
    local text = ("No route to %s: %s"):format(name, NO_ROUTE[goal.why])
    return { text = text, below = ("it gets no nearer than %.1f m"):format(gap), dot = theme.danger }
  end
  if status == "stuck" then return { text = "Stuck on its way to " .. name, dot = theme.danger } end
  if status ~= "moving" then return { text = "Has reached " .. name, dot = theme.health } end
  for i = 2, #route do
    length = length + (route[i] - route[i - 1]):length()
  end
  local right = ("%.1f m"):format(math.max(length, actor:distance_to(goal.position)))
  return { text = "Going to " .. name, right = right, dot = gizmos.ROUTE }
end

---@param rows view.Row[]
---@param actor aggro.Actor
local function add_notes(rows, actor)
  local now, before = aggro.world.tick(), #rows
  for _, note in ipairs(debug.notes(actor)) do
    local fresh = now - note.tick < FRESH_TICKS
    if now - note.tick > NOTE_TICKS then break end
    if #rows == before then rows[#rows + 1] = { heading = "Its scripts say" } end
    rows[#rows + 1] = {
      text = note.text,
      right = not fresh and format.ago(note.tick) or nil,
      below = format.source(note.source),
      dot = fresh and theme.accent or theme.dim,
      color = not fresh and theme.dim or nil,
    }
  end
end

---@param actor aggro.Actor
---@return view.Row[]
function why.rows(actor)
  local history, rows = debug.history(actor), {}
  local change = history[#history]
  if actor:state() then
    rows[1] = { heading = "Why this state" }
    rows[2] = { text = "It started in this state", dot = theme.accent }
  end
  if change and rows[2] then
    rows[2].text = ("Left %s: %s"):format(
      change.from or "no state",
      change.reason or "no reason given"
    )
    rows[2].right, rows[2].below = format.ago(change.tick), format.source(change.source)
  end
  add_notes(rows, actor)
  rows[#rows + 1] = { heading = "Senses" }
  for _, other in ipairs(subjects(actor)) do
    rows[#rows + 1] = sight_row(actor, other)
  end
  light.add_rows(rows, actor)
  rows[#rows + 1] = actor:alive() and hearing_row(actor) or { text = "None: it is dead" }
  rows[#rows + 1] = { heading = "Path" }
  rows[#rows + 1] = path_row(actor)
  return rows
end

---@param actor aggro.Actor
---@param other aggro.Actor
local function draw_sight(actor, other)
  local sight, from, to = debug.sight(actor, other), actor:eye(), other:eye()
  -- A line that ends in the camera would be a point.
  if (to - debug.eye()):length() < 0.5 then to = to - vec3(0, 0.5, 0) end
  if sight.visible then return gizmos.line(from, to, "#b8ffc8c0") end
  local spot = sight.position
  if sight.why == "range" then
    spot = from + (to - from) * (1 - sight.by / sight.distance)
  elseif not spot then
    spot = from + (to - from):normalized() * math.min(1.5, sight.distance / 2)
    for side = -1, sight.why == "cone" and 1 or -2, 2 do
      local edge = actor:forward():rotated(side * actor.props.sight_fov / 2)
      gizmos.path({ actor:position(), actor:position() + edge * 3 }, theme.accent)
    end
  end
  if sight.triangle then gizmos.triangle(sight.triangle, theme.danger) end
  if sight.actor then debug.draw_collider(sight.actor, theme.danger) end
  gizmos.line(from, spot, theme.danger)
  gizmos.line(spot, to, canvas.fade(theme.danger, 0.55), 1.5)
  gizmos.dot(spot, 5, theme.danger)
  gizmos.tag(spot, format.sight(sight), theme.paper)
end

---@param actor aggro.Actor
function why.draw(actor)
  local feet, goal = actor:position(), debug.goal(actor)
  local route, noise = overlays.route(actor), last_noise(actor)
  gizmos.bracket(actor, actor:state() or format.actor(actor))
  gizmos.path(route, gizmos.ROUTE, 3)
  if goal then gizmos.ring(goal.position, 0.25, goal.why and theme.danger or gizmos.ROUTE) end
  if goal and goal.why then
    gizmos.path({ route[#route] or feet, goal.position }, theme.danger)
    gizmos.tag(route[#route] or feet, "no route", theme.paper)
  end
  if noise and noise.position and aggro.world.tick() - noise.tick < NOISE_TICKS then
    gizmos.ring(noise.position, 0.5, theme.paper, 1)
    gizmos.tag(noise.position, "heard", theme.dim)
  end
  for _, other in ipairs(subjects(actor)) do
    draw_sight(actor, other)
  end
end

return why
