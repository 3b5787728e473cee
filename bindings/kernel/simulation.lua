-- The entry points that C calls in the simulation's state.
local builds = require "kernel.builds"
local check = require "kernel.check"
local delivery = require "kernel.delivery"
local events = require "kernel.events"
local levels = require "kernel.levels"
local manifests = require "kernel.manifests"
local minds = require "kernel.minds"
local mods = require "kernel.mods"
local modules = require "kernel.modules"
local native = require "kernel.native"
local report = require "kernel.report"
local take_turns = require "kernel.turns"
local targets = require "kernel.targets"
local types = require "kernel.types"

modules.make_api = require "kernel.api"

local entries = { before_tick = levels.enter_pending, change = require "kernel.changes" }

---@param base string
---@param game? string
---@param paths string[]
---@param spec_paths string[]
---@param seed integer
---@param driven boolean
---@param checking boolean
function entries.open(base, game, paths, spec_paths, seed, driven, checking)
  report.quiet, types.keep_outlines = checking, checking
  for _, path in ipairs(spec_paths) do
    local found = targets.at(path)
    table.move(found, 1, #found, #paths + 1, paths)
    paths[#paths + 1] = manifests.enclosing(check.must(native.files.absolute(path)))
  end
  mods.seed = seed
  if native.tape then require("kernel.taping").install() end
  if native.tape and native.tape.recalling() then
    driven = require("kernel.replaying").open(base, game, paths)
  else
    if native.tape then
      local setup = { version = native.version, build = native.build, seed = seed, driven = driven }
      setup.game = game and native.files.absolute(game)
      require("kernel.taping").note("setup", setup)
    end
    manifests.open(base, game, paths, #spec_paths > 0)
  end
  events.log = driven and {} or nil
  events.clear()
  builds.first()
end

function entries.think()
  local tick = native.world.tick()
  minds.sweep()
  delivery.deliver(tick)
  take_turns()
end

---@param victim aggro.Actor
---@param amount number
---@param source? aggro.Actor
---@param position vec3
function entries.strike(victim, amount, source, position)
  native.meter(0) -- its time is part of the tick's
  delivery.hurt(victim, amount, source, "projectile", position)
end

---@return string
function entries.title()
  return mods.game.manifest.title or mods.game.name
end

---@param tool string
---@param request kernel.ToolRequest
---@return boolean
function entries.run_tool(tool, request)
  if native.tape and tool == "specs" then
    require("kernel.taping").note(tool, { operands = request.operands, filters = request.filters })
  end
  return require("kernel." .. tool).run(request)
end

---@param lenient? boolean
---@return string
function entries.encode(lenient)
  return check.must(require("kernel.saves").encode(lenient))
end

---@param path string
function entries.save(path)
  check.must(require("kernel.saves").write(path))
end

---@param stem string
---@param ticks table[]
function entries.write_spec(stem, ticks)
  require("kernel.respec")(stem, ticks)
end

if native.tape then
  local taping = require "kernel.taping"
  entries.digest, entries.name_of = taping.digest, taping.name_of
  entries.capture_stop, entries.apply_stop = require("kernel.stops").capture, taping.apply_stop
  entries.use_disk = require("kernel.replaying").use_disk
end

require("kernel.answers")(entries)

return entries
