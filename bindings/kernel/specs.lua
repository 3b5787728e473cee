-- Runs *_spec.lua files. Each `it` starts from an empty world, and from the types that its file saw.
local assertions = require "kernel.assertions"
local assets = require "kernel.assets"
local check = require "kernel.check"
local driver = require "kernel.driver"
local levels = require "kernel.levels"
local manifests = require "kernel.manifests"
local mods = require "kernel.mods"
local modules = require "kernel.modules"
local native = require "kernel.native"
local plain = require "kernel.plain"
local report = require "kernel.report"
local types = require "kernel.types"

---@class kernel.Group
---@field title string
---@field parent? kernel.Group
---@field body? function if it is an `it`
---@field pending? boolean
---@field members kernel.Group[]
---@field before_each function[]
---@field after_each function[]
---@field setup function[]
---@field teardown function[]

local specs = {}
local passed, failed, skipped = 0, 0, 0

---@param title string
---@param problem string
local function fail(title, problem)
  failed = failed + 1
  print(("FAILED %s\n  %s"):format(title, problem:gsub("\n", "\n  ")))
end

---@param title string
---@param parent? kernel.Group
---@return kernel.Group
local function create_group(title, parent)
  local group = {
    title = parent and parent.title .. " > " .. title or title,
    parent = parent,
    members = {},
    before_each = {},
    after_each = {},
    setup = {},
    teardown = {},
  }
  if parent then table.insert(parent.members, group) end
  return group
end

---@param env table
---@param group kernel.Group
local function add_vocabulary(env, group)
  env.assert = assertions
  env.describe = native.wrap("describe", function(title, body)
    check.argument("describe", 1, "title", title, "string")
    check.argument("describe", 2, "body", body, "function")
    group = create_group(title, group)
    body()
    group = group.parent
  end)
  env.it = native.wrap("it", function(title, body)
    check.argument("it", 1, "title", title, "string")
    check.argument("it", 2, "body", body, "function")
    create_group(title, group).body = body
  end)
  env.pending = function(title)
    create_group(native.tostring(title), group).pending = true
  end
  for _, hook in ipairs({ "before_each", "after_each", "setup", "teardown" }) do
    env[hook] = native.wrap(hook, function(body)
      check.argument(hook, 1, "body", body, "function")
      table.insert(group[hook], body)
    end)
  end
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
  report.renew()
  report.errors = {}
end

---@return fun() restore undoes the types, patches and handlers made since
local function remember_definitions()
  local build = modules.build
  local named, order, listeners, outlines =
    plain.shallow(build.types), plain.shallow(build.type_order), plain.shallow(build.listeners), {}
  local loaded = plain.shallow(build.modules)
  for i, record in ipairs(order) do
    outlines[i] = { record.type, record.inherited }
  end
  local restore_types = plain.remember(outlines)
  return function()
    modules.build, build.types, build.type_order, build.listeners = build, named, order, listeners
    build.modules = loaded
    restore_types()
    for _, record in ipairs(order) do
      record.noted = nil
      if not record.mod.driver then types.settle(record) end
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
  local ok, problem = driver.call(function()
    run_hooks(case.parent, "before_each")
    case.body()
  end)
  local tidied, tidy_problem = driver.call(run_hooks, case.parent, "after_each")
  restore()
  -- A script's error is usually the cause of whatever else went wrong.
  problem = report.errors[1] or not ok and problem or not tidied and tidy_problem
  if problem then return fail(case.title, problem) end
  passed = passed + 1
end

---@param group kernel.Group
local function run_group(group)
  if group.body then return run_case(group) end
  if group.pending then
    skipped = skipped + 1
    return print("skipped " .. group.title)
  end
  for _, body in ipairs(group.setup) do
    local ok, problem = driver.call(body)
    if not ok then return fail(group.title, problem) end
  end
  for _, member in ipairs(group.members) do
    run_group(member)
  end
  for _, body in ipairs(group.teardown) do
    local ok, problem = driver.call(body)
    if not ok then fail(group.title, problem) end
  end
end

---@param path string
---@param shown string
local function run_file(path, shown)
  local folder, host = manifests.enclosing(path), nil
  for _, mod in ipairs(mods.list) do
    if mod.folder == folder then host = mod end
  end
  local mod, root = driver.create("spec", path:match("^(.*)/"), host), create_group(shown)
  empty_world()
  local restore = remember_definitions()
  add_vocabulary(modules.env(mod), root)
  local ok, problem = pcall(driver.run_file, mod, path, shown)
  if ok then
    run_group(root)
  else
    fail(shown, tostring(problem))
  end
  restore()
end

---@param paths string[]
---@return boolean
function specs.run(paths)
  for _, problem in ipairs(report.errors) do
    fail("loading the mods", problem)
  end
  local found = false
  for _, given in ipairs(paths) do
    local root = check.must(native.files.absolute(given))
    local is_file = native.files.kind(root) == "file"
    for _, path in ipairs(is_file and { root } or assets.under(root)) do
      if is_file or path:find("_spec%.lua$") then
        found = true
        local shown = given:gsub("/+$", "") .. path:sub(#root + 1)
        run_file(path, (shown:gsub("^%./", "")))
      end
    end
  end
  if not found then check.fail("there is no *_spec.lua in %s", table.concat(paths, " or ")) end
  print(
    ("%d passed, %d failed%s"):format(
      passed,
      failed,
      skipped > 0 and (", %d skipped"):format(skipped) or ""
    )
  )
  return failed == 0
end

return specs
