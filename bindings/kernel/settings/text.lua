-- The lines of a settings file, each `key = value`. They are only ever parsed, and never run.
local settings_text = {}

---@alias kernel.Setting boolean|number|string|string[]

local WORDS = { ["true"] = true, ["false"] = false }
local ESCAPED = { n = "\n", t = "\t", ['"'] = '"', ["\\"] = "\\" }

---@param text string
---@return string
local function quote(text)
  local unsafe = utf8.len(text) and '[\0-\31\127"\\]' or '[\0-\31\127-\255"\\]'
  local inside = text:gsub(unsafe, function(byte)
    return ESCAPED[byte] == byte and "\\" .. byte or ("\\x%02x"):format(byte:byte())
  end)
  return '"' .. inside .. '"'
end

-- Each reader starts at `at`, and gives a value and where it ended, or nothing.

---@param line string
---@param at integer
---@return string?, integer?
local function read_string(line, at)
  if line:sub(at, at) ~= '"' then return end
  local pieces = {}
  while true do
    local stop = line:find('["\\]', at + 1)
    if not stop then return end
    table.insert(pieces, line:sub(at + 1, stop - 1))
    if line:sub(stop, stop) == '"' then return table.concat(pieces), stop + 1 end
    local hex = line:match("^x(%x%x)", stop + 1)
    local byte = hex and string.char(tonumber(hex, 16)) or ESCAPED[line:sub(stop + 1, stop + 1)]
    if not byte then return end
    table.insert(pieces, byte)
    at = stop + (hex and 3 or 1)
  end
end

---@param line string
---@param at integer
---@return string[]?, integer?
local function read_list(line, at)
  local list = {}
  at = line:match("^%[%s*()", at)
  while line:sub(at, at) ~= "]" do
    local item, after = read_string(line, at)
    if not item then return end
    table.insert(list, item)
    at = line:match("^%s*,?%s*()", after)
  end
  return list, at + 1
end

---@param line string
---@param at integer
---@return kernel.Setting?, integer?
local function read_value(line, at)
  local first = line:sub(at, at)
  if first == '"' then return read_string(line, at) end
  if first == "[" then return read_list(line, at) end
  local word, after = line:match("^([%w.+-]*)()", at)
  if WORDS[word] ~= nil then return WORDS[word], after end
  local number = tonumber(word)
  if number and number > -math.huge and number < math.huge then return number, after end
end

---@param line string
---@param at? integer
---@return boolean # whether nothing but a comment is left
function settings_text.blank(line, at)
  local first = line:find("%S", at)
  return not first or line:sub(first, first) == "#"
end

---@param line string
---@return string? key nil if the line is no setting
---@return kernel.Setting? value
---@return string? comment what follows the value
function settings_text.read(line)
  local start = line:find("%S") or 1
  local key, at = read_string(line, start)
  if not key then
    key, at = line:match("^([%w_.:-]+)()", start)
  end
  at = key and line:match("^%s*=%s*()", at)
  if not at then return end
  local value, after = read_value(line, at)
  if value == nil or not after then return end
  if settings_text.blank(line, after) then return key, value, line:sub(after) end
end

---@param value kernel.Setting
---@return string
local function show(value)
  if type(value) == "string" then return quote(value) end
  if type(value) == "table" then
    local items = {}
    for i, item in ipairs(value) do
      items[i] = quote(item)
    end
    return "[" .. table.concat(items, ", ") .. "]"
  end
  local short = tostring(value)
  return type(value) == "number" and tonumber(short) ~= value and ("%.17g"):format(value) or short
end

---@param key string
---@param value kernel.Setting
---@return string
function settings_text.write(key, value)
  return (key:find("^[%w_.:-]+$") and key or quote(key)) .. " = " .. show(value)
end

return settings_text
