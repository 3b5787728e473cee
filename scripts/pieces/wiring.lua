-- How one piece tells others to act.
--
-- Props: `target`, the `name` of those to tell; `event`, what they are sent ("use"); `delay`.
local wiring = {}

---Editors have no lists, so words with commas between them are one too. A Blender property that
---points to an object arrives as a table with its `name`.
---@param value any
---@return string[]
function wiring.list(value)
  local names = {}
  if type(value) == "table" and type(value.name) == "string" then
    names[1] = value.name
  elseif type(value) == "table" then
    for i, name in ipairs(value) do
      names[i] = tostring(name)
    end
  elseif value then
    for name in tostring(value):gmatch("[^,]+") do
      names[#names + 1] = name:match("^%s*(.*%S)")
    end
  end
  return names
end

---Editors may write 0 and 1 for false and true.
---@param value any
---@return boolean
function wiring.flag(value)
  return value ~= nil and value ~= false and value ~= 0
end

---@param names any a name, several, or an actor
---@return aggro.Actor[] # each once
function wiring.find(names)
  if type(names) == "userdata" and getmetatable(names) ~= "vec3" then
    return { names:exists() and names or nil }
  end
  local found, seen = {}, {}
  for _, name in ipairs(wiring.list(names)) do
    for _, actor in ipairs(aggro.world.named(name)) do
      if not seen[actor] then found[#found + 1] = actor end
      seen[actor] = true
    end
  end
  return found
end

---A delayed event waits with its receiver, so it arrives even if the sender has gone.
---@param self aggro.Actor
---@param names? string|string[]
---@param event string
---@param activator? aggro.Actor
---@param delay? number
function wiring.send(self, names, event, activator, delay)
  local data = { activator = activator }
  for _, other in ipairs(wiring.find(names)) do
    if delay and delay > 0 then
      other:after(delay, event, data)
    else
      self:send(other, event, data)
    end
  end
end

---Sends its `event` to its `target`, after its `delay`.
---@param self aggro.Actor
---@param activator? aggro.Actor who set it off
function wiring.fire(self, activator)
  local props = self.props
  wiring.send(self, props.target, props.event or "use", activator, props.delay)
end

return wiring
