-- A melee attack that hits what its weapon touches, and can lunge. It has the props and the events
-- of `ai.melee`, and without a `blade` it lands as that does.
--
-- Props: `blade`, a combat.Blade; `friendly_fire` (false). The blade is live between the clip's
-- markers "hit_start" and "hit_end", or else from 0.15 s before the wind-up ends until 0.1 s after.
local compose = require "ai.compose"
local cue = require "ai.cue"
local melee = require "ai.melee"
local roles = require "ai.roles"
local settings = require "ai.settings"
local sweep = require "combat.sweep"
local target = require "ai.target"

local swing = {}

local setting = settings.reader({})

local BEFORE, AFTER, ROUNDING = 0.15, 0.1, 1e-6
-- A lunge has limits, so that it can be dodged.
local WITHIN, MAX_SPEED, MAX_TURN = 0.8, 10, 180 -- the first is a share of `reach`

---@class combat.Attack: ai.Attack
---@field blade? combat.Blade
---@field friendly_fire? boolean
---@field root_motion? boolean The clip's travel moves the attacker.
---@field warp? true|{ within?: number, max_speed?: number, max_turn?: number } The same, stretched to meet the foe.

---@param self aggro.Actor
---@param blade combat.Blade
---@return boolean
local function holds(self, blade)
  local to = blade.to
  if type(to) == "string" and not cue.has(self, "socket", to) then return false end
  return cue.has(self, "socket", blade.from)
end

---@param self aggro.Actor
---@param attack combat.Attack
---@return combat.Blade? # nil if it has none, or its model lacks the sockets
local function blade_of(self, attack)
  local blade = setting(self, "blade", attack)
  if not blade then return nil end
  settings.check("a blade", blade, "from! to radius")
  return holds(self, blade) and blade or nil
end

---@param self aggro.Actor
---@param blow ai.Blow
---@param clip string
local function travel(self, blow, clip)
  local attack = blow.attack --[[@as combat.Attack]]
  if not attack.warp then return self:play(clip, { loop = false, root_motion = true }) end
  local given = attack.warp == true and {} or attack.warp --[[@as table]]
  local warp = settings.check("a warp", given, "within max_speed max_turn")
  self:play(clip, {
    loop = false,
    warp = {
      to = blow.foe,
      by = math.min(blow.lands - aggro.world.time(), self:clip_info(clip).length),
      within = warp.within or WITHIN * melee.setting(self, "reach", attack),
      max_speed = warp.max_speed or MAX_SPEED,
      max_turn = warp.max_turn or MAX_TURN,
    },
  })
end

---@param self aggro.Actor
---@param foe aggro.Actor
---@param attack combat.Attack
local function begin(self, foe, attack)
  local blade, props, now = blade_of(self, attack), self.props, aggro.world.time()
  local blow = melee.begin(self, foe, attack)
  blow.dealt = 0
  local clip = attack.clip or roles.clip(self, "attack")
  if (attack.warp or attack.root_motion) and clip and self:has_clip(clip) then
    travel(self, blow, clip)
  end
  if not blade then return end
  ---@type table<string, number>
  local markers = props.markers and props.markers[clip] or {}
  blow.blade, blow.struck = blade, true -- so that `melee.step` only keeps the time
  blow.opens = markers.hit_start and now + markers.hit_start or blow.lands - BEFORE
  blow.closes = markers.hit_end and now + markers.hit_end or blow.lands + AFTER
  blow.ends = math.max(blow.ends, blow.closes)
end

---@param self aggro.Actor
---@param blow ai.Blow with a blade
local function cut(self, blow)
  local now, attack = aggro.world.time() + ROUNDING, blow.attack
  if not holds(self, blow.blade) then -- it was disarmed, or its model was replaced
    blow.blade = nil
    return
  elseif blow.opens then
    if now < blow.opens then return end
    blow.opens = nil
    return sweep.start(self, blow.blade, setting(self, "friendly_fire", attack))
  end
  for _, hit in ipairs(sweep.step(self)) do
    if self:alive() and hit.actor:alive() then melee.deal(self, hit.actor, blow, hit) end
  end
  if now < blow.closes or not self:exists() then return end
  blow.blade = nil
  if not self.state_data.sweep.hits[1] then cue.sound(self, attack.miss_sound) end
end

---Starts an attack, or carries on with the one under way. Call it every tick, in a state whose
---`exit` is `melee.stop`.
---@param self aggro.Actor
---@param foe? aggro.Actor its target, if not given
---@param attack? combat.Attack one of its `attacks`, if not given
---@return boolean # whether the attack is over
function swing.step(self, foe, attack)
  foe = foe or target.get(self)
  if not self.state_data.blow and foe then
    begin(self, foe, attack or melee.pick(self, foe) --[[@as combat.Attack]])
  end
  local blow = self.state_data.blow
  if not blow then return true end
  if blow.blade then cut(self, blow) end
  return self:exists() and melee.step(self)
end

---Attacks its target once, and goes to `done`.
---@param options { done: ai.Next, attack?: combat.Attack|fun(self: aggro.Actor): combat.Attack }
---@return aggro.State
function swing.state(options)
  settings.check("swing.state", options, "done! attack")
  ---@param self aggro.Actor
  local function update(self)
    local attack = options.attack and setting(self, "attack", options)
    if swing.step(self, nil, attack) then return compose.go(self, options.done, "struck") end
  end
  return { enter = update, update = update, exit = melee.stop, on = { hurt = target.note } }
end

return swing
