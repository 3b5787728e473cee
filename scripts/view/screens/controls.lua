-- Binding anew: a row for each action that has controls, mods' included, or two if it goes both
-- ways. A press replaces the row's controls on that device, and leaves those of the other.
local canvas = require "view.canvas"
local keys = require "view.keys"
local menu = require "view.menu"
local rules = require "game.rules"
local theme = require "view.theme"

local input = aggro.input

-- A gamepad has no button to spare for cancelling.
local PATIENCE = 6
local COLUMNS = { heading = true, label = "", value = "Keyboard and mouse", detail = "Gamepad" }

local controls = {
  ---A name for the row, or for the two. False leaves the action out.
  ---@type table<string, string|string[]|false>
  labels = {
    forward = { "Forward", "Backward" },
    strafe = { "Right", "Left" },
    look_x = { "Look right", "Look left" },
    look_y = { "Look down", "Look up" },
    fire = "Shoot",
    restart = "Try again",
    switch_view = "Third person",
    debug = "Debug shapes",
    fullscreen = "Full screen",
    release_mouse = false,
    take_mouse = false,
  },
}
if not rules.is_base then controls.labels.more_enemies = false end -- the horde level's

---@alias view.ControlRow { action: string, sign: integer, label: string }

---@return view.ControlRow[]
local function rows()
  local list = {}
  for _, action in ipairs(input.actions()) do
    local declared, label = select(2, input.bindings(action)), controls.labels[action]
    local words, both_ways = keys.title(action), false
    for _, binding in ipairs(declared) do
      both_ways = both_ways or select(2, keys.split(binding)) < 0 or keys.stick(binding) ~= nil
    end
    if label == nil then label = both_ways and { words .. " +", words .. " −" } or words end
    local labels = type(label) == "table" and label or { label or nil }
    for index = 1, declared[1] and #labels or 0 do
      table.insert(list, { action = action, sign = 3 - 2 * index, label = labels[index] })
    end
  end
  return list
end

---What must be pressed for a binding to push the row's way. A stick pushes both.
---@param row view.ControlRow
---@param binding string
---@return string?
local function press_for(row, binding)
  local control, sign = keys.split(binding)
  if sign == row.sign then return control end
  return keys.stick(control) and "-" .. control or nil
end

---@param row view.ControlRow
---@param device string
---@param press? string nil only takes the old ones away
local function replace(row, device, press)
  local list = {}
  if press then
    local control, sign = keys.split(press)
    list[1] = (sign == row.sign and "" or "-") .. control
  end
  for _, binding in ipairs((input.bindings(row.action))) do
    local replaced = keys.device(binding) == device and press_for(row, binding)
    local opposed = press and keys.split(binding) == keys.split(press)
    if not (replaced or opposed) and #list < 8 then table.insert(list, binding) end
  end
  input.bind(row.action, list)
end

---@param row view.ControlRow
---@param users table<string, view.ControlRow[]> by press
---@return view.Item
local function item_for(row, users)
  local names, others = { keyboard = {}, gamepad = {} }, {}
  for _, binding in ipairs((input.bindings(row.action))) do
    local press = press_for(row, binding)
    if press then table.insert(names[keys.device(press)], keys.label(press)) end
    for _, other in ipairs(users[press] or {}) do
      if other ~= row then table.insert(others, other.label) end
    end
  end
  local keyboard, gamepad = table.concat(names.keyboard, ", "), table.concat(names.gamepad, ", ")
  return {
    label = row.label,
    value = keyboard ~= "" and keyboard or "—",
    detail = gamepad ~= "" and gamepad or "—",
    note = others[1] and aggro.text.translate(
      "It shares a control with: {actions}",
      { actions = table.concat(others, ", ") }
    ),
    choose = function()
      aggro.storage.binding = row
      menu.open("binding")
    end,
    clear = function()
      replace(row, input.device())
    end,
  }
end

local function reset()
  for _, action in ipairs(input.actions()) do
    input.bind(action, nil)
  end
end

menu.screens.controls = {
  title = "Controls",
  items = function()
    local all, users, items = rows(), {}, { COLUMNS }
    for _, row in ipairs(all) do
      for _, binding in ipairs((input.bindings(row.action))) do
        local press = press_for(row, binding)
        if press then
          users[press] = users[press] or {}
          table.insert(users[press], row)
        end
      end
    end
    for _, row in ipairs(all) do
      table.insert(items, item_for(row, users))
    end
    table.insert(items, { label = "Reset all", choose = reset })
    table.insert(items, menu.back_item())
    return items
  end,
}

menu.screens.binding = {
  title = "Controls",
  items = function()
    return {}
  end,
  press = function(press)
    if press ~= "escape" then replace(aggro.storage.binding, keys.device(press), press) end
    menu.back()
    return true
  end,
  draw = function()
    local width, height = canvas.size()
    local left = 1 - menu.top().age / PATIENCE
    local style = { size = 48, font = "bold", align = "center", color = theme.accent }
    canvas.text("Press a key or a button for", width / 2, height / 2 - 80, { align = "center" })
    local label = canvas.fit(aggro.storage.binding.label, 700, style)
    canvas.text(label, width / 2, height / 2 - 44, style)
    canvas.slab(width / 2 - 120 * left, height / 2 + 30, 240 * left, 6, theme.dim)
    if left <= 0 then menu.back() end
  end,
}

return controls
