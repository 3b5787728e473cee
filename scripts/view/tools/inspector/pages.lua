-- The inspector's pages. Each gives rows for the panel to draw, and a mod may add one of its own.
local body = require "view.tools.inspector.body"
local canvas = require "view.canvas"
local theme = require "view.theme"
local why = require "view.tools.inspector.why"
local format = require "view.tools.inspector.format"

local debug = aggro.debug

local MOST_ROWS, DEEPEST, CHART_HEIGHT, CHART_TICKS = 400, 6, 64, 120

---@param actor aggro.Actor
---@return view.Row[]
local function history(actor)
  local changes, rows = debug.history(actor), { { heading = "Changes of state, newest first" } }
  for i = #changes, 1, -1 do
    local change = changes[i]
    local reason = change.reason and ": " .. change.reason or ""
    rows[#rows + 1] = {
      text = ("%s → %s%s"):format(change.from or "none", change.to or "none", reason),
      right = format.ago(change.tick),
      below = ("tick %d  %s"):format(change.tick, format.source(change.source) or ""),
      dot = i == #changes and theme.accent or theme.dim,
    }
  end
  if not changes[1] then rows[2] = { text = "None yet", color = theme.dim } end
  rows[#rows + 1] = { heading = "The last event of each name" }
  for _, event in ipairs(debug.events(actor)) do
    local other = event.actor and event.actor ~= actor and ": " .. format.actor(event.actor) or ""
    rows[#rows + 1] = { name = event.name .. other, value = format.ago(event.tick) }
  end
  return rows
end

---@param rows view.Row[]
---@param holder table
---@param depth integer
---@param listed table<table, true>
local function add_fields(rows, holder, depth, listed)
  listed[holder] = true
  for key, value in pairs(holder) do
    if #rows >= MOST_ROWS then return end
    local opens = type(value) == "table" and next(value) ~= nil and depth < DEEPEST
    local shown = opens and (listed[value] and "(as above)" or "") or format.value(value)
    rows[#rows + 1] = { name = format.key(key), value = shown, indent = depth }
    if opens and not listed[value] then add_fields(rows, value, depth + 1, listed) end
  end
end

---@param actor aggro.Actor
---@return view.Row[]
local function data(actor)
  local rows = {
    { name = "position", value = format.value(actor:position()) },
    { name = "speed", value = ("%.1f m/s"):format(actor:velocity():length()) },
  }
  local parent, platform = actor:parent(), actor:platform()
  rows[#rows + 1] = parent and { name = "rides on", value = format.actor(parent) }
  rows[#rows + 1] = platform and { name = "stands on", value = format.actor(platform) }
  for _, name in ipairs({ "state_data", "data" }) do
    local heading = { heading = "self." .. name }
    rows[#rows + 1] = heading
    add_fields(rows, actor[name], 0, {})
    if rows[#rows] == heading then rows[#rows + 1] = { text = "Empty", color = theme.dim } end
  end
  if #rows >= MOST_ROWS then rows[#rows + 1] = { text = "And more", color = theme.dim } end
  return rows
end

---Groups them by who wrote them, with the last word first: the actor's own, patches, and the rest.
---@param actor aggro.Actor
---@param credits aggro.Credit[]
---@param row_for fun(credit: aggro.Credit): view.Row
---@return view.Row[]
local function by_author(actor, credits, row_for)
  local groups, rows = {}, {}
  for _, credit in ipairs(credits) do
    local how = credit.patched and "By %s, patching %s" or "By %s, in %s"
    local heading = credit.mod and how:format(credit.mod, credit.type)
      or "Its own, from its spawn or self:set"
    local rank = not credit.mod and 1 or credit.patched and 2 or credit.type == actor:type() and 3
    local key = (rank or 4) .. heading
    groups[key] = groups[key] or { { heading = heading } }
    table.insert(groups[key], row_for(credit))
  end
  for _, group in pairs(groups) do
    table.move(group, 1, #group, #rows + 1, rows)
  end
  return rows[1] and rows or { { text = "None", color = theme.dim } }
end

---@param credit aggro.Credit
---@return string? # "knight.lua:12"
local function file_of(credit)
  return credit.source and credit.source:match("[^/]*$")
end

---@param actor aggro.Actor
---@return view.Row[]
local function props(actor)
  local values = actor.props
  return by_author(actor, debug.authors(actor).props, function(credit)
    return { name = credit.name, value = format.value(values[credit.name]), aside = file_of(credit) }
  end)
end

---@param actor aggro.Actor
---@return view.Row[]
local function code(actor)
  local current = ("states.%s."):format(actor:state())
  return by_author(actor, debug.authors(actor).handlers, function(credit)
    local live = credit.name:sub(1, #current) == current
    local name = credit.name:gsub("^states%.", "")
    return { name = name, aside = file_of(credit), color = live and theme.accent or nil }
  end)
end

---@param recent number[]
---@param worst number
---@return view.Row
local function chart(recent, worst)
  local function draw(x, y, width)
    local step, tall = width / CHART_TICKS, CHART_HEIGHT - 8
    canvas.rect(x, y, width, tall, "#00000050", { radius = 3 })
    for i, seconds in ipairs(recent) do
      local height = worst > 0 and (tall - 4) * seconds / worst or 0
      local left = x + (CHART_TICKS - #recent + i - 1) * step
      canvas.rect(left, y + tall - height, step, height, theme.accent)
    end
  end
  return { height = CHART_HEIGHT, draw = draw }
end

---@return view.Row[]
local function cost()
  local spent, sum, worst = debug.cost(), 0, 0
  if spent.ticks == 0 then
    return { { text = "It is timed from now on. Let a few ticks run.", color = theme.dim } }
  end
  for _, seconds in ipairs(spent.recent) do
    sum, worst = sum + seconds, math.max(worst, seconds)
  end
  local mean = sum / #spent.recent
  local rows = {
    { heading = ("Its scripts, over the last %d ticks"):format(#spent.recent) },
    chart(spent.recent, worst),
    { name = "each tick", value = format.duration(mean) },
    { name = "worst tick", value = format.duration(worst) },
    { name = "share of a tick", value = ("%.2f%%"):format(mean * aggro.tick_rate * 100) },
    { heading = "Each call, since it was picked" },
  }
  table.sort(spent.callbacks, function(a, b)
    return a.seconds > b.seconds
  end)
  for _, callback in ipairs(spent.callbacks) do
    rows[#rows + 1] = {
      text = callback.name,
      right = format.duration(callback.seconds / callback.calls),
      below = ("%d× in all, at worst %s"):format(callback.calls, format.duration(callback.worst)),
    }
  end
  return rows
end

---@class view.InspectorPage
---@field name string
---@field rows fun(actor: aggro.Actor): view.Row[]
---@field draw? fun(actor: aggro.Actor) Marks the world while the page is open.

---@type view.InspectorPage[]
return {
  { name = "Why", rows = why.rows },
  { name = "History", rows = history },
  { name = "Data", rows = data },
  { name = "Props", rows = props },
  { name = "Code", rows = code },
  { name = "Cost", rows = cost },
  { name = "Body", rows = body.rows, draw = body.draw_aims },
}
