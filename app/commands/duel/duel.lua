-- aggro duel: the steps that app/commands/duel/fights.c calls.
local assets = require "kernel.mods.assets"
local bots = require "commands.duel.bot"
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local fight = require "commands.duel.fight"
local levels = require "kernel.sim.levels.levels"
local lines = require "commands.duel.lines"
local manifests = require "kernel.mods.manifests"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local page = require "commands.duel.page"
local summary = require "commands.duel.summary"
local tally = require "commands.duel.tally"
local text = require "commands.duel.text"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

local duel = {}

---@type table<string, fun(request: kernel.DuelRequest): string?>
local steps = {}

local ARENA = "base:arena"

local prepared ---@type { start: function, rules: table, content: table, options: string[] }

---Of the files that can change a fight.
---@param request kernel.DuelRequest
---@param mod kernel.Mod
---@return string
local function hash_mod(request, mod)
  local hash = 0
  for _, folder in ipairs({ "/scripts", "/assets/models", "/assets/levels" }) do
    for _, path in ipairs(assets.under(mod.name .. folder)) do
      if not (path:find("^[^/]*/scripts/view/") or path:find("~$")) then
        hash = native.hash(native.hash(hash, path), request.hash_file(path))
      end
    end
  end
  return ("%016x"):format(hash)
end

---@param request kernel.DuelRequest
---@return string[] # those that name files, as they were typed
local function options_of(request)
  local words = {}
  ---@param name string
  ---@param value? string
  local function add(name, value)
    if value then table.move({ name, value }, 1, 2, #words + 1, words) end
  end
  add("--game", request.game)
  for _, path in ipairs(request.mods) do
    add("--mod", path)
  end
  add("--level", request.level)
  add("--bot", request.bot)
  add("--compare", request.side == "b" and request.compare or nil)
  return words
end

---@return string # "base", "game", or which --mod the other version replaces; one more to add it
function steps.rival(request)
  local name = manifests.read(validate.must(external.absolute(request.compare))).name
  if name == "base" then return "base" end
  if name == mods.game.name then return "game" end
  for i, path in ipairs(request.mods) do
    local ok, manifest = pcall(manifests.read, external.absolute(path))
    if ok and manifest.name == name then return tostring(i) end
  end
  return tostring(#request.mods + 1)
end

function steps.prepare(request)
  local names, content = {}, {}
  for i, name in ipairs(request.types) do
    names[i] = types.typed(name).name
  end
  if request.side == "b" then
    local name = manifests.read(validate.must(external.absolute(request.compare))).name
    if not mods.named[name] then
      validate.fail("%s cannot be loaded, so it cannot be compared", request.compare)
    end
  end
  local bot, seed = bots.find(request.bot), mods.seed
  request.setup(("stage\n%s\n%s"):format(request.level or ARENA, table.concat(names, "\n")))
  for i, mod in ipairs(mods.list) do
    content[i] =
      { name = mod.name, version = mod.manifest.version or "", hash = hash_mod(request, mod) }
  end
  prepared = {
    start = bots.load(bot),
    options = options_of(request),
    content = { mods = content, ground = ("%016x"):format(native.world.hash()) },
    rules = {
      aggro = native.version,
      types = names,
      level = levels.current.name:match("[^/]*$"),
      bot = bot,
      limit = request.limit,
      health = request.health,
      seed = tostring(seed),
    },
  }
  -- So that no fight pays for collecting, and so copying, what was made before it.
  collectgarbage()
end

function steps.fight(request)
  local skills = #request.skills
  local seed = request.first + math.floor(request.index / skills)
  local skill = request.skills[request.index % skills + 1]
  error_log.begin()
  error_log.quiet = true
  request.setup(("fight\n%d\n%.17g"):format(seed, request.health))
  local result = fight.run(prepared.start, { seed = seed, skill = skill }, request.limit)
  error_log.rollback()
  for _, logged in ipairs(error_log.shown) do -- as the mods loaded
    table.insert(result.errors, { message = logged.message, count = 0 })
  end
  result.format = lines.FORMAT
  result.version = lines.VERSION
  result.rules = prepared.rules
  result.content = prepared.content
  result.options = prepared.options
  result.side = request.side
  result.seed = seed
  result.skill = skill
  return request.encode(result) .. "\n"
end

---@param request kernel.DuelRequest
---@param keep_lines? boolean
---@return kernel.Tally
local function report_on(request, keep_lines)
  local all = tally.create(keep_lines)
  for _, path in ipairs(request.files) do
    lines.read(path, request.decode, function(result, where, line)
      tally.add(all, result, where, line)
    end)
  end
  if not all.rules then
    validate.fail("there are no fights in %s", table.concat(request.files, ", "))
  end
  local told = summary.of(all)
  if request.json then text.log_errors(told) end
  if not request.json then text.print(told) end
  if request.html then validate.must(native.files.write(request.html, page.make(told))) end
  return all
end

function steps.report(request)
  report_on(request)
end

function steps.merge(request)
  local all = report_on(request, request.json)
  for _, line in ipairs(request.json and tally.lines(all) or {}) do
    io.stdout:write(line, "\n")
  end
end

---@param request kernel.DuelRequest
---@return string?
function duel.run(request)
  return steps[request.step](request)
end

return duel
