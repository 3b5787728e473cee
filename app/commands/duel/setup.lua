-- Sets a duel up. Recordings keep the argument and give it again, so it is untrusted text, and what
-- it means must last. Its lines are either
--   "stage", a level, and one or more types: loads the level, with none of its own fighters; or
--   "fight", a seed, and the player's health or 0: places the player and those types.
local actors = require "kernel.sim.actors"
local levels = require "kernel.sim.levels"
local machines = require "kernel.sim.state_machines"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local props = require "kernel.sim.props"
local types = require "kernel.sim.types"
local validate = require "kernel.base.validate"

local setup = {
  foes = {}, ---@type aggro.Actor[]
}

local MOST_FOES, TRIES = 1000, 40
local PLAYER_WITHIN, NEAREST, FURTHEST, APART = 4, 7, 12, 2 -- metres
local LOOKS_WITHIN = 50 -- degrees of the player, for a foe; the player may look any way

local stage ---@type { player: kernel.Type, center: vec3, foes: kernel.Type[], seed: integer }?

---@param record kernel.Type
---@return table
local function size_of(record)
  return { radius = record.type.props.radius, height = record.type.props.height }
end

---@param name string
---@return kernel.Type
local function find_foe(name)
  local record = types.find(mods.game, name)
  if not record.type.props.health then
    validate.fail('%s has no "health", so no fight with it can be won', record.name)
  end
  if record.type.props.team == "player" then
    validate.fail("%s is on the player's own team", record.name)
  end
  return record
end

---@param lines string[]
local function set_stage(lines)
  if #lines < 3 or #lines - 2 > MOST_FOES then
    validate.fail("a duel needs a level, and from 1 to %d types", MOST_FOES)
  end
  local foes = {}
  for i = 3, #lines do
    foes[i - 2] = find_foe(lines[i])
  end
  levels.load({ mod = mods.game, source = lines[2], any_path = true, for_play = true })
  local player = machines.of[validate.must(native.world.player(), "the game has no player")]
  local center = levels.points("duel")[1] or player.actor:position()
  stage = { player = player.record, center = center, foes = foes, seed = mods.seed }
  for _, machine in ipairs(plain.shallow(machines.list)) do
    local team = not machine.gone and machine.actor:team()
    if team == "player" or team == "enemy" then machines.remove(machine, true) end
  end
  -- Each navmesh is baked now, and not in every fight.
  native.nav.nearest(center, size_of(player.record))
  for _, record in ipairs(foes) do
    native.nav.nearest(center, size_of(record))
  end
end

---The first place that suits, or else the one that came nearest to it.
---@param pick fun(center: vec3, radius: number, size: table): vec3?
---@param record kernel.Type
---@param start vec3 the player's
---@return vec3
local function place_foe(pick, record, start)
  local best, least, up = nil, math.huge, native.vec3(0, 1.2, 0)
  for _ = 1, TRIES do
    local place = pick(start, FURTHEST, size_of(record))
    if not place then break end
    local fault = math.max(0, NEAREST - (place - start):length())
    if native.physics.raycast(start + up, place + up, { actors = false }) then fault = fault + 2 end
    if native.world.near(place, APART)[1] then fault = fault + 1 end
    if fault == 0 then return place end
    if fault < least then
      best, least = place, fault
    end
  end
  return validate.must(best, ("%s has nowhere to stand near the player"):format(record.name))
end

---@param seed? integer
---@param health? number
local function set_fight(seed, health)
  if not (stage and seed and health and health >= 0) then
    error("a duel's fight needs a stage, a seed and the player's health", 0)
  end
  mods.seed = native.hash(stage.seed, seed)
  for _, mod in ipairs(mods.list) do
    mods.reseed(mod)
  end
  local stream, random = native.stream()
  native.stream_state(stream, native.hash(mods.seed, ":duel"))
  local pick = native.random_point_from(stream)
  local start = pick(stage.center, PLAYER_WITHIN, size_of(stage.player)) or stage.center
  setup.foes = {}
  for i, record in ipairs(stage.foes) do
    local place = place_foe(pick, record, start)
    local yaw = (start - place):yaw() + (2 * random() - 1) * LOOKS_WITHIN
    setup.foes[i] = actors.spawn(props.create(record, { yaw = yaw }, mods.game), place)
  end
  local own = { yaw = 360 * random(), health = health > 0 and health or nil }
  actors.spawn(props.create(stage.player, own, mods.game), start)
  stage = nil
end

---@param argument string
function setup.run(argument)
  local lines = {}
  for line in argument:gmatch("[^\n]*") do
    table.insert(lines, line)
  end
  if lines[1] == "stage" then return set_stage(lines) end
  if lines[1] ~= "fight" then validate.fail('a duel is set up by "stage" or "fight"') end
  set_fight(math.tointeger(tonumber(lines[2] or "")), tonumber(lines[3] or ""))
end

return setup
