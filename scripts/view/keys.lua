-- Controls as the user knows them.
local input = aggro.input

local keys = {}

local NAMES = {
  ["mouse left"] = "Left click",
  ["mouse right"] = "Right click",
  ["mouse middle"] = "Middle click",
  ["return"] = "Enter",
  ["escape"] = "Esc",
  ["pad leftshoulder"] = "LB",
  ["pad rightshoulder"] = "RB",
  ["pad lefttrigger"] = "LT",
  ["pad righttrigger"] = "RT",
  ["pad leftstick"] = "LS click",
  ["pad rightstick"] = "RS click",
  ["pad dpup"] = "D-pad ↑",
  ["pad dpdown"] = "D-pad ↓",
  ["pad dpleft"] = "D-pad ←",
  ["pad dpright"] = "D-pad →",
}
local ARROWS = { x = { "→", "←" }, y = { "↓", "↑" } }

---@param name string such as "look_x"
---@return string # such as "Look x"
function keys.title(name)
  return (name:gsub("_", " "):gsub("^%l", string.upper))
end

---@param binding string
---@return string control
---@return integer sign
function keys.split(binding)
  local control = binding:match("^%-(.+)")
  return control or binding, control and -1 or 1
end

---@param binding string
---@return "keyboard"|"gamepad"
function keys.device(binding)
  return binding:find("^%-?pad ") and "gamepad" or "keyboard"
end

---@param binding string
---@return string? side
---@return string? axis
function keys.stick(binding)
  return binding:match("^%-?pad (%l)%l+t([xy])$")
end

---@param binding string
---@return string
function keys.label(binding)
  local control, sign = keys.split(binding)
  local side, axis = keys.stick(control)
  if side then return side:upper() .. "S " .. ARROWS[axis][sign > 0 and 1 or 2] end
  return input.label(control) or NAMES[control] or keys.title((control:gsub("^pad ", "")))
end

---@param controls string[]
---@param separator string
---@return string
function keys.labels(controls, separator)
  local labels = {}
  for i, control in ipairs(controls) do
    labels[i] = keys.label(control)
  end
  return table.concat(labels, separator)
end

---@param action string
---@return boolean # a game's own player may not have declared it, nor one whose script is broken
function keys.exists(action)
  for _, name in ipairs(input.actions()) do
    if name == action then return true end
  end
  return false
end

---@param action string
---@return string[] # none if there is no such action
function keys.of(action)
  return keys.exists(action) and input.bindings(action) or {}
end

---@param action string
---@param press string
---@return boolean
function keys.drives(action, press)
  for _, binding in ipairs(keys.of(action)) do
    if keys.split(binding) == keys.split(press) then return true end
  end
  return false
end

---@param action string
---@return string? # its first control on the device in use
function keys.prompt(action)
  for _, binding in ipairs(keys.of(action)) do
    if keys.device(binding) == input.device() then return keys.label(binding) end
  end
end

return keys
