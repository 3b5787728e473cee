-- The spawns that a level lists.
local props = require "kernel.sim.types.props"
local error_log = require "kernel.base.error_log"
local problems = require "kernel.base.problems"
local traits = require "kernel.sim.types.traits"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

local spawns = {}

---@param draft kernel.Draft
---@param spawn table
---@return kernel.PropSet
function spawns.prop_set(draft, spawn)
  return props.create(types.find(draft.mod, spawn.type), spawn.props, draft.mod)
end

---@param draft kernel.Draft
---@param spawn table
local function check_spawn(draft, spawn)
  traits.check(spawns.prop_set(draft, spawn), spawn.position)
end

---@param draft kernel.Draft
---@param index integer
---@param text string
---@return kernel.Problem
local function spawn_problem(draft, index, text)
  local spawn = draft.spawns[index]
  if spawn.line then return { file = spawn.file, line = spawn.line, text = text } end
  local name = spawn.props and spawn.props.name
  local label = ("spawns[%d]%s"):format(index, name and ", " .. validate.show(name) or "")
  return { file = draft.label, text = label .. ": " .. text }
end

---Leaves out, or else fails at, each that cannot be made.
---@param draft kernel.Draft
function spawns.check(draft)
  local sound = {}
  for index, spawn in ipairs(draft.spawns) do
    local ok, failure = problems.try(check_spawn, draft, spawn)
    if ok then
      table.insert(sound, spawn)
    elseif draft.request.for_play then
      error_log.error(spawn_problem(draft, index, failure.text))
    else
      validate.fail("%s", problems.format(spawn_problem(draft, index, failure.text)))
    end
  end
  draft.spawns = sound
end

return spawns
