-- Brings enemies in waves, and fires once the last wave is beaten.
local piece = require "pieces.piece"
local volume = require "pieces.volume"
local wiring = require "pieces.wiring"

local WATCH_SECONDS = 0.1

local spawner = aggro.actor(
  "spawner",
  piece.props({
    model = "models/pieces/spawner.glb",
    box = vec3(1.4, 2, 1.4),
    spawn_sound = "sounds/pieces/spawn.wav",
    by = "player",
    touch = true,
    auto = false,
    once = true,
    waves = 1,
    count = 3, -- in the first wave
    more = 0, -- in each wave than in the last
    most_alive = 20,
    interval = 0.4, -- between one enemy and the next
    rest = 2, -- between waves
    start = "idle",
  })
)

---@param self aggro.Actor
---@param number integer
---@return pieces.Wave?
local function wave_of(self, number)
  return require("pieces.waves").get(self, number)
end

---@param self aggro.Actor
---@return integer
local function count_alive(self)
  local alive = {}
  for _, actor in ipairs(self.data.alive or {}) do
    if actor:alive() then alive[#alive + 1] = actor end
  end
  self.data.alive = alive
  return #alive
end

---@param self aggro.Actor
---@param activator? aggro.Actor
local function begin(self, activator)
  local state = self:state()
  local is_ready = state == "idle" or state == "beaten" and not wiring.flag(self.props.once)
  if not (is_ready and piece.enabled(self) and piece.unlocks(self, activator)) then return end
  self.data.activator = activator
  self.data.wave = 1
  self.data.brought = 0
  self:go("fighting", "it was started")
end

---@param self aggro.Actor
---@param wave pieces.Wave
local function bring_one(self, wave)
  local data = self.data
  if count_alive(self) >= self.props.most_alive or not piece.enabled(self) then return end
  local actor = require("pieces.waves").bring(self, wave, data.brought + 1)
  if not actor then return end
  data.brought = data.brought + 1
  table.insert(data.alive, actor)
  piece.play(actor, self.props.spawn_sound)
  if data.brought == 1 then self:emit("wave_started", { wave = data.wave }) end
end

spawner.states.idle = {}

-- All that it knows is in `data`, so a reload may restart this anywhere.
spawner.states.fighting = {
  run = function(self)
    local data = self.data
    local wave = wave_of(self, data.wave or 1)
    data.brought = data.brought or 0
    while wave and data.brought < wave.count do
      bring_one(self, wave)
      self:wait(self.props.interval)
    end
    while count_alive(self) > 0 do
      self:wait(WATCH_SECONDS)
    end
    data.wave = (data.wave or 1) + 1
    data.brought = 0
    if wave and wave_of(self, data.wave) then return "resting", "a wave is beaten" end
    self:go("beaten", "the last wave is beaten")
    piece.set_off(self, data.activator)
  end,
}

spawner.states.resting = {
  run = function(self)
    self:wait(self.props.rest)
    return "fighting", "the next wave is due"
  end,
}

spawner.states.beaten = {}

volume.add(spawner, { enter = begin })

---@param self aggro.Actor
function spawner.on.spawned(self)
  if wiring.flag(self.props.auto) then begin(self, aggro.world.player()) end
end

---@param self aggro.Actor
---@param event aggro.Event
function spawner.on.use(self, event)
  begin(self, event.activator)
end

return spawner
