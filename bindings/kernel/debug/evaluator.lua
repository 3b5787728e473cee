-- The simulation's end of the console: runs a line against the live world, and completes names.
local migration = require "kernel.sim.reload.migration"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
local state_changes = require "kernel.sim.actors.state_changes"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

local MOST_LINES = 200
local MOST_ITEMS = 24
local REACH = 200
local ARMS_LENGTH = 6
local HELP = [[
Type Lua, such as: player:heal(50)   target.data   aggro.world.load("base:maze")
  spawn TYPE     makes one at the crosshair; so does spawn("wolf", { speed = 5 })
  player         the player
  target, here   the actor and the point under the crosshair
Tab completes, Up and Down go through earlier lines, and Escape closes.]]

local evaluator = {}
local output = {} ---@type { text: string, failed?: boolean }[]
local console ---@type kernel.Mod

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  if type(value) == "string" then
    return depth == 0 and value or ("%q"):format(value:sub(1, 200))
  end
  if type(value) ~= "table" then return native.tostring(value) end
  if depth == 2 then return "{...}" end
  local items = {}
  for key, item in native.pairs(value) do
    if #items == MOST_ITEMS then
      table.insert(items, "...")
      break
    end
    local label = type(key) == "string" and key .. " = " or ("[%s] = "):format(show(key, 2))
    table.insert(items, (key == #items + 1 and "" or label) .. show(item, depth + 1))
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

local function say(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = show(words[i], 0)
  end
  if words.n > 0 and #output < MOST_LINES then
    table.insert(output, { text = table.concat(words, "  "):sub(1, 2000) })
  end
end

---@return table
local function environment()
  if console then return console.env end
  console = setmetatable({ driver = true, search_folders = {} }, { __index = mods.game })
  local env = modules.env(console)
  env.print = say
  env.player = nil
  env.target = nil
  env.here = nil
  env.help = function()
    return HELP
  end
  env.spawn = native.guard.wrap("spawn", function(name, props)
    validate.argument("spawn", 1, "type", name, "string")
    return env.aggro.world.spawn(types.typed(name).name, env.here, props)
  end)
  return env
end

---@param env table
---@param eye vec3
---@param forward vec3
local function aim(env, eye, forward)
  local player = native.world.player()
  local hit = native.physics.raycast(eye, eye + forward * REACH, { ignore = player })
  local point = hit and hit.position + hit.normal * 0.05 or eye + forward * ARMS_LENGTH
  local on_floor = hit and not hit.actor and hit.normal.y > 0.7
  env.player = player
  env.target = hit and hit.actor
  env.here = on_floor and hit.position or native.nav.nearest(point) or point
end

---@param line string
---@param eye vec3 the camera's
---@param forward vec3
function evaluator.evaluate(line, eye, forward)
  local env = environment()
  output = {}
  aim(env, eye, forward)
  line = line:gsub("^%s*spawn%s+([^%s\"'({]+)%s*$", 'spawn("%1")'):gsub("^%s*help%s*$", "help()")
  script_files.by_path.console = { path = "console", mod = console, text = "", needs = {} }
  local chunk, problem = load("return " .. line, "@console", "t", env)
  if not chunk then
    chunk, problem = load(line, "@console", "t", env)
  end
  if chunk then
    local ok, failure = native.guard.call(function()
      say(chunk())
    end)
    problem = not ok and failure or nil
  end
  if problem then
    local explained = script_files.explain(problems.of(problem))
    if explained.file == "console" then
      explained.file, explained.line = nil, nil
    end
    table.insert(output, { text = problems.format(explained), failed = true })
  end
  migration.notice_changes()
  state_changes.settle()
end

---@return table[]
function evaluator.output()
  return output
end

---@param value any
---@return table # what may follow a dot or colon, by name
local function members_of(value)
  if native.kind(value) == "actor" and value:exists() then
    local members = plain.shallow(native.actor_methods)
    members.data = value.data
    members.state_data = value.state_data
    members.props = value.props
    return members
  end
  if native.kind(value) == "vec3" then
    return {
      x = 0,
      y = 0,
      z = 0,
      length = 0,
      normalized = 0,
      flat = 0,
      rotated = 0,
      dot = 0,
      cross = 0,
    }
  end
  if type(value) ~= "table" then return {} end
  if getmetatable(value) ~= "props" then return value end
  local props = {}
  for key, prop in native.pairs(value) do
    props[key] = prop
  end
  return props
end

---@param line string
---@return string start what the last name has so far
---@return table names
local function candidates(line)
  local typed = line:match("^%s*spawn[%s(\"']+([^%s\"']*)$")
  if typed then
    local names = {}
    for name in next, modules.definitions.types do
      names[typed:find(":") and name or name:match(":(.*)")] = true
    end
    return typed, names
  end
  local env = environment()
  local chain, start = line:match("([%w_.:]-)([%w_]*)$")
  local names = setmetatable(plain.shallow(env), nil)
  names.player = native.world.player() or false
  names.target = env.target or false
  names.here = env.here or false
  for key in chain:gmatch("[%w_]+") do
    names = members_of(rawget(names, key))
  end
  return start, names
end

---@param line string up to the cursor
---@return { start: string, names: string[] }
function evaluator.complete(line)
  local start, names = candidates(line:sub(-200))
  local fitting = {}
  for name in next, names do
    if type(name) == "string" and name:sub(1, #start) == start then table.insert(fitting, name) end
  end
  table.sort(fitting)
  return { start = start, names = fitting }
end

return evaluator
