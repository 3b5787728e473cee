-- aggro model --view: takes the place of the mods' view, and shows what stage.lua has stood up.
local marks = require "commands.model.marks"
local native = require "kernel.native"
local orbit = require "commands.model.orbit"
local panels = require "commands.model.panels"
local validate = require "kernel.base.validate"

---@class kernel.Viewing
---@field api table a view's `aggro`
---@field request kernel.ModelRequest
---@field actors aggro.Actor[] copies, which show later and later moments of the clip
---@field facts kernel.ModelFacts
---@field clip integer 0 for the model at rest
---@field seconds number
---@field playing boolean
---@field speed number
---@field drawn table<string, boolean> by the names in `marks.LIST`
---@field markers { name: string, seconds: number }[] of the clip, in order
---@field reloads integer
---@field problem? string why there is nothing to show since the last reload

local viewer = {}

local STEP = 1 / 30

---@param facts kernel.ModelFacts
---@param name? string as a script would give it
---@return integer?
local function clip_number(facts, name)
  local short
  for number, clip in ipairs(facts.clips) do
    if clip.name == name then return number end
    short = short or clip.name:match("[^|]*$") == name and number or nil
  end
  return short
end

---@param facts kernel.ModelFacts
---@param name? string
---@return integer
local function first_clip(facts, name)
  local known, idle, shortest = {}, nil, math.huge
  for number, clip in ipairs(facts.clips) do
    known[clip.name] = true
    if #clip.name < shortest and clip.name:lower():find("idle") then
      idle, shortest = number, #clip.name
    end
  end
  if not name then return idle or math.min(#facts.clips, 1) end
  return clip_number(facts, name)
    or validate.fail("the model has no clip %s", validate.unknown(name, known))
end

---@param view kernel.Viewing
local function follow_reload(view)
  if view.reloads == native.ask("reloads") then return end
  local clip = view.facts.clips[view.clip]
  view.reloads = native.ask("reloads")
  local facts, problem = native.model.describe(view.actors[1])
  view.facts, view.problem = facts or view.facts, problem
  view.clip = clip and (clip_number(view.facts, clip.name) or first_clip(view.facts)) or 0
end

---@param view kernel.Viewing
---@param key string
local function press(view, key)
  local step = key == "right" and STEP or key == "left" and -STEP
  local turn = key == "down" and 1 or key == "up" and -1
  if step then
    view.seconds, view.playing = view.seconds + step, false
  end
  if turn then
    view.clip, view.seconds = (view.clip + turn) % (#view.facts.clips + 1), 0
  end
  if key == "space" then view.playing = not view.playing end
  if key == "s" then view.speed = view.speed > 0.2 and view.speed / 2 or 1 end
  if key == "f" then orbit.frame(view) end
  if key == "escape" then view.api.game.quit() end
  for _, mark in ipairs(marks.LIST) do
    if key == mark.key then view.drawn[mark.name] = not view.drawn[mark.name] end
  end
end

---@param view kernel.Viewing
local function find_markers(view)
  local clip, all = view.facts.clips[view.clip], view.actors[1].props.markers or {}
  local own = clip and (all[clip.name] or all[clip.name:match("[^|]*$")])
  view.markers = {}
  for name, seconds in native.pairs(type(own) == "table" and own or {}) do
    if type(seconds) == "number" then
      table.insert(view.markers, { name = name, seconds = seconds })
    end
  end
  table.sort(view.markers, function(a, b)
    return a.seconds < b.seconds
  end)
end

---@param view kernel.Viewing
---@param passed number
local function pose(view, passed)
  local clip = view.facts.clips[view.clip]
  local length = clip and clip.seconds or 0
  if view.playing and length > 0 then
    view.seconds = (view.seconds + passed * view.speed) % length
  end
  view.seconds = math.min(math.max(view.seconds, 0), length)
  for i, actor in ipairs(view.actors) do
    local seconds = view.seconds + (i > 1 and length * (i - 1) / (#view.actors - 1) or 0)
    native.model.hold(actor, view.clip, seconds > length + 1e-6 and seconds - length or seconds)
  end
end

---@param request kernel.ModelRequest
---@param api table
---@return fun(passed: number) # draws a frame
function viewer.run(request, api)
  local actors = {}
  for i = 1, request.frames do
    actors[i] = validate.must(api.world.find("viewed " .. i))
  end
  local facts = validate.must(native.model.describe(actors[1]))
  ---@type kernel.Viewing
  local view = {
    api = api,
    request = request,
    actors = actors,
    facts = facts,
    clip = first_clip(facts, request.clip),
    seconds = request.seconds or 0,
    playing = not request.seconds,
    speed = 1,
    markers = {},
    drawn = marks.chosen(request.draw, facts),
    reloads = native.ask("reloads"),
  }
  orbit.frame(view)
  return function(passed)
    follow_reload(view)
    for _, key in ipairs(api.input.presses()) do
      press(view, key)
    end
    if view.problem then
      return api.ui.text(request.operands[1] .. ": " .. view.problem, 24, 120)
    end
    orbit.update(view, panels.take_pointer(view))
    pose(view, passed)
    find_markers(view)
    marks.draw(view)
    panels.draw(view)
  end
end

return viewer
