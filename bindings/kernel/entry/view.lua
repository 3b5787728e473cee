-- The entry points that C calls in the view's state.
local assets = require "kernel.mods.assets"
local console = require "kernel.view.console"
local create_api = require "kernel.view.api"
local error_log = require "kernel.base.error_log"
local frontend = require "kernel.api.frontend"
local inbox = require "kernel.view.inbox"
local library = require "kernel.mods.library"
local limits = require "kernel.sim.actors.limits"
local listeners = require "kernel.mods.listeners"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local notices = require "kernel.view.notices"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local report = require "kernel.view.report"
local script_files = require "kernel.base.script_files"
local slots = require "kernel.view.slots"
local timeline = require "kernel.view.timeline"
local translation = require "kernel.view.translation"

modules.on_new_env(function(env, mod)
  rawset(env, "aggro", create_api(mod))
end)

local entries = plain.shallow(frontend.view_entries)

local catalogues ---@type table<string, kernel.Catalogue> as they were last read

---@param name string
local function add_mod(name)
  local manifest = not mods.named[name] and native.ask("manifest", name)
  if not manifest then return end
  mods.named[name] = mods.keep(name)
  mods.named[name].manifest = manifest
  table.insert(mods.list, mods.named[name])
end

---@param old? kernel.Definitions
local function run_scripts(old)
  mods.list, mods.named, mods.game = {}, {}, mods.keep(native.ask("game"))
  add_mod("base") -- it is always first, and as a library is not in the catalogue
  for _, info in ipairs(native.ask("mods")) do
    if info.loaded then add_mod(info.name) end
  end
  library.follow(mods.named.base)
  assets.forget()
  modules.begin()
  catalogues = translation.read(old)
  if not old then translation.use(catalogues) end
  for _, mod in ipairs(mods.list) do
    local runs = not library.is(mod) or mods.game.manifest.base_view == true
    for _, path in ipairs(runs and modules.scripts_under(mod.name .. "/scripts/view") or {}) do
      modules.attempt(old, mod, path, modules.run, mod, path)
    end
  end
end

entries.open = run_scripts
entries.close = error_log.write_counts

local roll_back ---@type fun()? while a reload is under way

function entries.prepare_reload()
  local old, list, named = modules.definitions, mods.list, mods.named
  local restore_files = script_files.remember()
  error_log.begin()
  function roll_back()
    error_log.rollback()
    restore_files()
    modules.definitions = old
    mods.list, mods.named = list, named
    library.follow(named.base)
  end
  local ok, problem = pcall(run_scripts, old)
  if not ok then problems.raise(script_files.explain(problems.of(problem))) end
end

---@param refusal? string
function entries.finish_reload(refusal)
  if roll_back and refusal then roll_back() end
  if roll_back and not refusal then
    error_log.commit()
    translation.use(catalogues)
  end
  roll_back = nil
end

entries.report = report.take
entries.before_ticks = slots.serve
entries.finish_saves = slots.finish
entries.skip_messages = inbox.skip

local draw_tool ---@type fun(seconds: number)? a command's own picture, in place of the mods'

---@param tool string the module that a command names
---@param request table
function entries.run_tool(tool, request)
  draw_tool = require(tool).run(request, create_api(mods.game))
end

---@param seconds number since the last frame
function entries.frame(seconds)
  limits.renew(0)
  report.begin_frame()
  if draw_tool then
    draw_tool(seconds)
    return notices.draw(seconds)
  end
  inbox.deliver()
  listeners.call({ name = "frame", dt = seconds })
  timeline.frame()
  notices.draw(seconds)
  if native.dev then console.frame(seconds) end
end

return entries
