-- Reads the part of LuaCATS that bindings/types/ uses.
local annotations = {}

---@class docs.Part a field, a parameter or a result
---@field name? string
---@field type string
---@field text string

---@class docs.Entry
---@field kind "function"|"module"|"class"|"alias"
---@field name string
---@field text string
---@field signature? string a function's parameters, an alias's meaning or a class's parent
---@field side? string a function's: "simulation", "view" or "both"
---@field fields docs.Part[]
---@field params docs.Part[]
---@field results docs.Part[]
---@field others string[] operators and overloads

---Splits off the type that a line starts with. It ends at a space outside all brackets, unless that
---follows a function's colon or comma.
---@param line string
---@return string type
---@return string rest
local function split_type(line)
  local at = 1
  while at <= #line do
    local group = line:match("^%b()", at)
      or line:match("^%b{}", at)
      or line:match("^%b<>", at)
      or line:match('^%b""', at)
    if line:sub(at, at) == " " and not line:find("^[:,]", at - 1) then break end
    at = at + #(group or " ")
  end
  return line:sub(1, at - 1), (line:sub(at):gsub("^%s*#?%s*", ""))
end

---@param line string
---@return docs.Part
local function named_part(line)
  local name, rest = line:match("^(%S+)%s+(.*)")
  local kind, text = split_type(rest)
  return { name = name, type = kind, text = text }
end

---@type table<string, fun(entry: docs.Entry, line: string)>
local TAGS = {}

function TAGS.class(entry, line)
  entry.kind, entry.name, entry.signature = "class", line:match("^([%w_.]+):?%s*(.*)")
end

function TAGS.alias(entry, line)
  entry.kind, entry.name, entry.signature = "alias", line:match("^(%S+)%s+(.*)")
end

function TAGS.side(entry, line)
  entry.side = line
end

function TAGS.field(entry, line)
  table.insert(entry.fields, named_part(line))
end

function TAGS.param(entry, line)
  table.insert(entry.params, named_part(line))
end

TAGS["return"] = function(entry, line)
  local kind, text = split_type(line)
  table.insert(entry.results, { type = kind, text = text })
end

function TAGS.operator(entry, line)
  table.insert(entry.others, line)
end
TAGS.overload = TAGS.operator

---@param block string lines with no blank one between
---@return docs.Entry? # nil if it declares nothing
local function read_block(block)
  local entry, sentences = { fields = {}, params = {}, results = {}, others = {} }, {}
  for line in block:gmatch("[^\n]+") do
    local tag, rest = line:match("^%-%-%-@(%a+)%s*(.*)")
    local name, parameters = line:match("^function ([%w_.:]+)%((.*)%) end$")
    if TAGS[tag] then
      TAGS[tag](entry, rest)
    elseif name then
      assert(not entry.kind, "a blank line must come before " .. name)
      entry.kind, entry.name, entry.signature = "function", name, parameters
    elseif line:find("^[%w_.]+ = {}$") then
      entry.kind, entry.name = "module", line:match("^%S+")
    elseif not tag then
      sentences[#sentences + 1] = line:match("^%-%-%-(.*)")
    end
  end
  entry.text = table.concat(sentences, " ")
  return entry.kind and entry or nil
end

---@param folder string
---@return docs.Entry[] # by file, and then as they are written
function annotations.read(folder)
  local entries = {}
  local list = assert(io.popen(("LC_ALL=C ls -- '%s'/*.lua"):format(folder:gsub("'", "'\\''"))))
  for path in list:lines() do
    local file = assert(io.open(path))
    local text = file:read("a"):gsub("@alias[^\n]*", "%0\n") -- one may follow another at once
    for block in (text .. "\n\n"):gmatch("(.-)\n\n+") do
      entries[#entries + 1] = read_block(block)
    end
    file:close()
  end
  assert(list:close(), "there are no annotations in " .. folder)
  return entries
end

return annotations
