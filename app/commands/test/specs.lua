-- Runs *_spec.lua files. Each `it` starts from an empty world, and from the types that its file saw.
local driver = require "kernel.driver.driver"
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local groups = require "commands.test.groups"
local junit = require "commands.test.junit"
local launch = require "kernel.driver.launch"
local levels = require "kernel.sim.levels.levels"
local manifests = require "kernel.mods.manifests"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local structure = require "kernel.sim.types.structure"
local targets = require "kernel.mods.targets"
local terminal = require "kernel.base.terminal"
local validate = require "kernel.base.validate"

local specs = {}
local results = {} ---@type kernel.Result[]
local counts = { passed = 0, failed = 0, skipped = 0 }
local last_noted = external.clock()

---@param group kernel.Group
---@param failure? kernel.Problem
local function note(group, failure)
  local problem = failure and problems.format(failure)
  local now, name = external.clock(), groups.full_name(group)
  local outcome = problem and "failed" or group.pending and "skipped" or "passed"
  if problem then terminal.print("FAILED %s\n  %s", name, (problem:gsub("\n", "\n  "))) end
  if outcome == "skipped" then terminal.print("skipped %s", name) end
  table.insert(results, {
    file = group.file,
    title = group.title,
    seconds = now - last_noted,
    problem = problem,
    skipped = outcome == "skipped",
  })
  counts[outcome] = counts[outcome] + 1
  last_noted = now
end

local function empty_world()
  levels.load({ mod = mods.game, source = {} })
  levels.current.name = nil
  native.world.start_over()
  for _, mod in ipairs(table.move(mods.list, 1, #mods.list, 2, { driver.current })) do
    mods.reseed(mod)
    for key in next, mod.storage do
      mod.storage[key] = nil
    end
  end
  error_log.clear()
end

---@return fun() restore undoes the types, patches and handlers made since
local function remember_definitions()
  local definitions = modules.definitions
  local named = plain.shallow(definitions.types)
  local order = plain.shallow(definitions.type_order)
  local listeners = plain.shallow(definitions.listeners)
  local roots = {}
  local loaded = plain.shallow(definitions.modules)
  for i, type_info in ipairs(order) do
    roots[i] = { type_info.type, type_info.inherited }
  end
  local restore_types = plain.remember(roots)
  return function()
    modules.definitions = definitions
    definitions.types = named
    definitions.type_order = order
    definitions.listeners = listeners
    definitions.modules = loaded
    restore_types()
    for _, type_info in ipairs(order) do
      type_info.noted = nil
      if not type_info.mod.driver then structure.complete(type_info) end
    end
  end
end

---@param group kernel.Group?
---@param hook "before_each"|"after_each"
local function run_hooks(group, hook)
  if not group then return end
  if hook == "before_each" then run_hooks(group.parent, hook) end
  for _, body in ipairs(group[hook]) do
    body()
  end
  if hook == "after_each" then run_hooks(group.parent, hook) end
end

---@param case kernel.Group
local function run_case(case)
  empty_world()
  local restore = remember_definitions()
  groups.running = case
  local _, problem = driver.call(function()
    run_hooks(case.parent, "before_each")
    case.body()
  end)
  groups.running = nil
  local _, tidy_problem = driver.call(run_hooks, case.parent, "after_each")
  launch.finish()
  restore()
  -- A script's error is usually the cause of whatever else went wrong.
  note(case, error_log.errors[1] or not case.pending and problem or tidy_problem)
end

---@param group kernel.Group
local function run_group(group)
  if group.body then return run_case(group) end
  if group.pending then return note(group) end
  for _, body in ipairs(group.setup) do
    local ok, problem = driver.call(body)
    if not ok then return note(group, problem) end
  end
  for _, member in ipairs(group.members) do
    run_group(member)
  end
  for _, body in ipairs(group.teardown) do
    local ok, problem = driver.call(body)
    if not ok then note(group, problem) end
  end
end

---@param path string
---@param shown string
---@param host? kernel.Mod
---@param filters string[]
local function run_file(path, shown, host, filters)
  local mod, root = driver.create("spec", path:match("^(.*)/"), host), groups.create(shown)
  empty_world()
  local restore = remember_definitions()
  groups.add_vocabulary(modules.env(mod), root)
  local ok, problem = pcall(driver.run_file, mod, path, shown)
  if not ok then
    note(root, problems.of(problem))
  elseif not filters[1] or groups.narrow(root, filters) then
    run_group(root)
  end
  launch.finish()
  restore()
end

---@param given string a path as the user typed it
---@param filters string[]
---@return boolean # whether there was a spec
local function run_path(given, filters)
  local root, found = validate.must(external.absolute(given)), false
  local zipped = external.kind(root) == "file" and targets.mod_in(root)
  root = zipped and zipped.name or root
  local is_file = external.kind(root) == "file"
  for _, path in ipairs(is_file and { root } or targets.specs_under(root)) do
    local folder = not zipped and manifests.enclosing(path) or ""
    local host = zipped or targets.mod_in(folder)
    -- A mod that is kept within this one is not loaded, so its specs could only fail.
    if host or #folder <= #root then
      local shown = given:gsub("/+$", "") .. path:sub(#root + 1)
      found = true
      run_file(path, shown:gsub("^%./", ""), host, filters)
    end
  end
  return found
end

---@param request kernel.ToolRequest
---@return boolean
function specs.run(request)
  local asked =
    external.request("specs", { operands = request.operands, filters = request.filters })
  local paths, filters = asked.operands, asked.filters
  for _, problem in ipairs(error_log.errors) do
    note(groups.create("loading the mods"), problem)
  end
  local found = false
  for _, given in ipairs(paths) do
    found = run_path(given, filters) or found
  end
  if not (found or results[1]) then
    validate.fail("there is no *_spec.lua in %s", table.concat(paths, " or "))
  end
  if filters[1] and not results[1] then
    validate.fail('no spec has "%s" in its name', table.concat(filters, '" or "'))
  end
  local skipped = counts.skipped > 0 and (", %d skipped"):format(counts.skipped) or ""
  terminal.print("%d passed, %d failed%s", counts.passed, counts.failed, skipped)
  if request.output then
    validate.must(native.files.write(request.output, junit.document(results)))
  end
  return counts.failed == 0
end

return specs
