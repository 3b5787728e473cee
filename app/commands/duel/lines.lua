-- Reads the files that `aggro duel --json` gives, however they were saved or joined.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local lines = { FORMAT = "aggro-duel", VERSION = 1 }

local SKILLS = { novice = 1, average = 2, expert = 3 }
lines.SKILLS = SKILLS

---@param set table
---@return fun(value: any): boolean
local function one_of(set)
  return function(value)
    return set[value] ~= nil
  end
end

---@param value any
---@return boolean
local function whole(value)
  return type(value) == "number" and value >= 0 and value < 2 ^ 53 and value % 1 == 0
end

---@param value any
---@return boolean
local function amount(value)
  return type(value) == "number" and math.abs(value) < 1e30
end

-- A shape is a type's name, a test, a list of one shape, or a table of them.
local SHAPE = {
  side = one_of({ a = 1, b = 2 }),
  seed = whole,
  skill = one_of(SKILLS),
  outcome = one_of({ win = 1, loss = 2, draw = 3 }),
  ticks = whole,
  dealt = amount,
  taken = amount,
  hash = "string",
  options = { "string" },
  rules = {
    aggro = "string",
    types = { "string" },
    level = "string",
    bot = "string",
    limit = amount,
    health = amount,
    seed = "string",
  },
  content = {
    ground = "string",
    mods = { { name = "string", version = "string", hash = "string" } },
  },
  states = { { type = "string", state = "string", ticks = whole, entries = whole } },
  stuck = { { type = "string", state = "string", seconds = amount, position = { amount } } },
  errors = { { message = "string", count = whole } },
}

---@param value any
---@param shape any
---@return string? # the way to the part that does not fit
local function misfit(value, shape)
  if type(shape) == "string" then return type(value) ~= shape and "" or nil end
  if type(shape) == "function" then return not shape(value) and "" or nil end
  if type(value) ~= "table" then return "" end
  for key, part in next, shape[1] and value or shape do
    local way = misfit(value[key], shape[1] or part)
    if way then return "." .. key .. way end
  end
end

---@param result table
---@param where string
local function check_fight(result, where)
  if result.format ~= lines.FORMAT or not whole(result.version) then
    validate.fail("%s is not a fight from aggro duel --json", where)
  end
  if result.version > lines.VERSION then
    validate.fail(
      "%s has version %d, and this Aggro reads up to %d",
      where,
      result.version,
      lines.VERSION
    )
  end
  local way = misfit(result, SHAPE)
  if way then validate.fail('%s: "%s" is missing or wrong', where, way:sub(2)) end
  result.seed = math.tointeger(result.seed) -- another program may have written 17 as 17.0
end

---@param path string
---@param decode fun(text: string): table?, string?
---@param take fun(result: kernel.Fight, where: string, line: string)
function lines.read(path, decode, take)
  local file, number = validate.must(io.open(path, "rb")), 0
  while true do
    local raw, unread = file:read("L")
    if unread then validate.fail("%s: %s", path, unread) end
    if not raw then break end
    number = number + 1
    -- Line by line, since files that are joined keep their byte order marks.
    local line = validate.must(native.files.normalize(path, raw)):match("^[^\n]*")
    local where = path .. ":" .. number
    local result, problem = decode(line)
    if result then
      check_fight(result, where)
      take(result, where, line)
    elseif line:find("^{") and not file:read(0) then
      native.log(("aggro: %s is cut short, so that fight is left out"):format(where))
    elseif line:find("%S") then
      validate.fail("%s is not JSON from aggro duel --json: %s", where, problem)
    end
  end
  file:close()
end

return lines
