-- What an error's source line suggests: a decimal comma, a function of the other side's, or the
-- nearest name for a nil field or method. Lua's own errors do not say which table lacked it.
local native = require "kernel.native"
local sides = require "kernel.base.sides"

---@class kernel.Scope
---@field actor? aggro.Actor
---@field file? kernel.Module
---@field files? table<string, kernel.Module>

local hints = {}

local LONGEST_TEXT = 1000000
local LIBRARIES =
  { math = math, string = string, table = table, utf8 = utf8, coroutine = coroutine }

---@param name string
---@param scope kernel.Scope
---@return any
local function required_as(name, scope)
  local file = scope.file
  local module = file
    and #file.text < LONGEST_TEXT
    and file.text:match("local%s+" .. name .. "%s*=%s*require[%s(]*[\"']([%w_.:-]+)")
  local tail = module and "/" .. module:gsub("^.*:", ""):gsub("%.", "/") .. ".lua"
  for path in native.pairs(tail and file and file.needs or {}) do
    if path:sub(-#tail) == tail and scope.files[path] then return scope.files[path].value end
  end
end

---@param chain string such as "self.data.plan"
---@param scope kernel.Scope
---@return table? # with the keys of what it names
local function keys_of(chain, scope)
  local root = chain:match("^[%w_]*")
  local value
  if root == "self" and scope.actor and scope.actor:exists() then
    local actor = scope.actor --[[@as aggro.Actor]]
    value = { data = actor.data, state_data = actor.state_data, props = {} }
    for key, prop in native.pairs(actor.props) do
      value.props[key] = prop
    end
  else
    value = LIBRARIES[root] or required_as(root, scope)
  end
  for key in chain:gmatch("%.([%w_]+)") do
    value = type(value) == "table" and rawget(value, key)
    value = native.read_only.contents(value) or value
  end
  return type(value) == "table" and value or nil
end

---@param chain string such as "world.spawn"
---@param scope kernel.Scope
---@return string? # which side has it
local function other_side(chain, scope)
  local root, rest = chain:match("^([%w_]*)(.*)")
  local text = scope.file and #scope.file.text < LONGEST_TEXT and scope.file.text or ""
  local meaning = text:match("local%s+" .. root .. "%s*=%s*(aggro[%w_.]*)") or root
  return (select(2, sides.of(meaning .. rest)))
end

---@param number string such as "1,5"
---@return string
function hints.comma(number)
  return ("the comma in %s makes two numbers of it; for a decimal, write %s"):format(
    number,
    (number:gsub(",", "."))
  )
end

---@param message string
---@param line string
---@return string? # the number, if a decimal comma in it could have caused the error
local function decimal_comma(message, line)
  local number = line:match("[^%w_.,](%d+,%d+)[^%d.]") or line:match("[^%w_.,](%d+,%d+)$")
  if not number or line:find(number .. ",%d") then return nil end
  local fits = message:find("near ','$")
    or message:find(", not %d+$")
    or message:find("decimal point%?$")
  return fits and number or nil
end

---@param message string
---@param line string
---@param scope kernel.Scope
---@return string # to go after the message, and perhaps empty
function hints.find(message, line, scope)
  if message:find("near '<\\%d+>'$") then
    return " (text pasted from a page may have curly quotes or no-break spaces; type them again)"
  end
  local number = decimal_comma(message, line)
  if number then return (" (%s)"):format(hints.comma(number)) end
  local kind, name = message:match("a nil value %((%a+) '([%w_]+)'%)$")
  if not kind then return "" end
  local chain = line:match("([%w_.]*)[.:]" .. name .. "%f[^%w_]")
  local advice = other_side(kind == "field" and chain and chain .. "." .. name or name, scope)
  if advice then return (" (%s)"):format(advice) end
  if kind ~= "field" and kind ~= "method" then return "" end
  local keys = chain and keys_of(chain, scope) or kind == "method" and string
  local nearest = keys and native.suggest(name, keys)
  return nearest and nearest ~= name and (' (did you mean "%s"?)'):format(nearest) or ""
end

return hints
