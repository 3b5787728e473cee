-- The simulation's "subtitle", at the foot of the screen, and "message", above its middle.
local canvas = require "view.canvas"
local hud = require "view.hud"
local options = require "view.options"
local theme = require "view.theme"

---@class view.Caption
---@field text string
---@field name? string who says it
---@field speaker? aggro.Actor
---@field from number the world's time
---@field seconds number

local WIDTH, FADE, MOST_SUBTITLES, LONGEST, EARSHOT = 680, 0.25, 3, 1000, 30

local subtitles = {} ---@type view.Caption[]
local messages = {} ---@type view.Caption[] one at most

---@param event aggro.Event
---@return view.Caption
local function caption_of(event)
  if type(event.text) ~= "string" then error(('"%s" needs a text'):format(event.name), 0) end
  local values = {}
  for key, value in pairs(event.values or {}) do
    values[key] = type(value) == "string" and aggro.text.translate(value) or value
  end
  local text = aggro.text.translate(event.text, values):sub(1, LONGEST)
  return {
    text = text,
    from = aggro.world.time(),
    seconds = event.seconds or (1.5 + #text / 18),
  }
end

aggro.on("subtitle", function(event)
  local caption, speaker, player = caption_of(event), event.speaker, aggro.world.player()
  if type(speaker) == "string" then
    caption.name = speaker
  elseif speaker and speaker:exists() then
    if player and player:distance_to(speaker) > (event.range or EARSHOT) then return end
    caption.speaker = speaker
    caption.name = type(speaker.props.title) == "string" and speaker.props.title or nil
  end
  for i = #subtitles, 1, -1 do -- nobody says two things at once
    if caption.speaker and subtitles[i].speaker == caption.speaker then
      table.remove(subtitles, i)
    end
  end
  if #subtitles == MOST_SUBTITLES then table.remove(subtitles, 1) end
  table.insert(subtitles, caption)
end)

aggro.on("message", function(event)
  messages = { caption_of(event) }
end)

---Time runs backwards on a seek or a new level, and that ends a caption too.
---@param captions view.Caption[]
local function drop_finished(captions)
  for i = #captions, 1, -1 do
    local age = aggro.world.time() - captions[i].from
    if age < 0 or age >= captions[i].seconds then table.remove(captions, i) end
  end
end

---@param caption view.Caption
---@param foot number
---@param style aggro.TextStyle
---@return number # the height that it took
local function draw(caption, foot, style)
  local opacity = math.min((caption.from + caption.seconds - aggro.world.time()) / FADE, 1)
  local text, middle = caption.text, canvas.size() / 2
  if caption.name then
    text = aggro.text.translate(
      "{speaker}: {text}",
      { speaker = aggro.text.translate(caption.name), text = text }
    )
  end
  style.align, style.wrap, style.color = "center", WIDTH, canvas.fade(theme.paper, opacity)
  local width, height = canvas.measure(text, style)
  local shade = canvas.fade(theme.ink, 0.75 * opacity)
  canvas.rect(
    middle - width / 2 - 12,
    foot - height - 10,
    width + 24,
    height + 10,
    shade,
    { radius = 6 }
  )
  canvas.text(text, middle, foot - height - 4, style)
  return height + 14
end

hud.add("subtitles", function()
  drop_finished(subtitles)
  local foot = select(2, canvas.size()) - 110
  for i = options.get("subtitles") and #subtitles or 0, 1, -1 do
    foot = foot - draw(subtitles[i], foot, { size = 22 })
  end
end)

hud.add("message", function()
  drop_finished(messages)
  if messages[1] then
    draw(messages[1], select(2, canvas.size()) * 0.33, { size = 26, font = "bold" })
  end
end)
