-- Where the library finds a number: in the call's options, then in the actor's props, and then in
-- the part's defaults. An option may be a function of the actor.
local settings = {}

---@alias ai.Number number|fun(self: aggro.Actor): number

---@param defaults table<string, any>
---@return fun(self: aggro.Actor, name: string, options?: table): any
function settings.reader(defaults)
  return function(self, name, options)
    local value = options and options[name]
    if type(value) == "function" then value = value(self) end
    if value == nil then value = self.props[name] end
    if value == nil then return defaults[name] end
    return value
  end
end

local products, steady = {}, {} ---@type table<string, function>, table<function, true>

---An option that is one prop times another, such as a gait that is a multiple of `speed`.
---@param first string
---@param second string
---@return fun(self: aggro.Actor): number
function settings.product(first, second)
  local key = first .. "*" .. second
  products[key] = products[key]
    or function(self)
      return self.props[first] * self.props[second]
    end
  steady[products[key]] = true
  return products[key]
end

---Any other function may give a new answer on each tick, so a part that uses one cannot doze.
---@param option any
---@return boolean # whether it changes only with the actor's props
function settings.is_steady(option)
  return type(option) ~= "function" or steady[option] == true
end

---Refuses an option that is not one of `names`, at the line of the script that gave it.
---@param call string
---@param options table?
---@param names string with spaces between. One that ends in "!" must be given.
---@return table options
function settings.check(call, options, names)
  options = options or {}
  if type(options) ~= "table" then
    error(("%s takes a table of options, not a %s"):format(call, type(options)), 3)
  end
  local known, list = {}, names:gsub("!", ""):gsub("%s+", ", ")
  for name in names:gmatch("[%w_]+") do
    known[name] = true
  end
  for name in pairs(options) do
    if not known[name] then
      error(('%s has no option "%s"; it has %s'):format(call, name, list), 3)
    end
  end
  for name in names:gmatch("([%w_]+)!") do
    if options[name] == nil then error(('%s needs the option "%s"'):format(call, name), 3) end
  end
  return options
end

---The actor's size, as `aggro.nav` takes it.
---@param self aggro.Actor
---@return aggro.Size
function settings.size(self)
  return { radius = self.props.radius, height = self.props.height }
end

return settings
