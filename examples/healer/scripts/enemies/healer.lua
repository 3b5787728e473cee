-- It weighs its own skin against its friends' wounds, and does whichever matters more.
local allies = require "base:ai.allies"
local cooldown = require "base:ai.cooldown"
local cue = require "base:ai.cue"
local distance = require "base:ai.distance"
local flee = require "base:ai.flee"
local grudge = require "base:ai.grudge"
local target = require "base:ai.target"
local utility = require "base:ai.utility"

local healer = aggro.enemy("healer", {

  model = "base:models/stalker.glb",
  clips = { idle = "idle", walk = "walk", run = "run" },
  clip_speeds = { walk = 3, run = 6 },
  health = 30,
  speed = 3,
  care_range = 25,
  heal_range = 2.5,
  heal_amount = 8,
  heal_interval = 0.5,
  fear_range = 5,
  keep_near = 6,
  keep_far = 14,
  start = "tend",
})

---From 0.3 for a scratch to 1 for an ally at death's door.
---@param self aggro.Actor
---@return number
local function need(self)
  local patient, share = allies.most_hurt(self, self.props.care_range)
  self.data.patient = patient
  return patient and 1 - 0.7 * share or 0
end

---From 0.1 for a foe in sight to 2 for one on top of it.
---@param self aggro.Actor
---@return number
local function fear(self)
  local foe = target.nearest(self)
  if not foe then return 0 end
  target.set(self, foe)
  return math.max(0.1, 2 - 2 * self:distance_to(foe) / self.props.fear_range)
end

---Being attacked is worse than any friend's wound.
---@param self aggro.Actor
---@return number
local function panic(self)
  return grudge.held(self) and 1.5 or 0
end

---@type aggro.State
local heal = {
  update = function(self)
    local patient, props = self.data.patient, self.props
    if not (patient and patient:alive()) then return "failure" end
    local open = self:can_strike(patient) -- no wall or door is between them
    self:move_to(patient, { within = open and 0.8 * props.heal_range or 0 })
    cue.travel(self, "walk")
    if not self:can_strike(patient, props.heal_range) then return end
    if cooldown.take(self, "heal", props.heal_interval) then patient:heal(props.heal_amount) end
  end,
  exit = function(self)
    self:stop()
  end,
}

healer.states.tend = utility.state({
  { name = "heal", score = need, task = heal },
  { name = "keep_away", score = fear, task = distance.keep() },
  { name = "run", score = panic, task = flee.state() },
})

healer.on.hurt = target.note
