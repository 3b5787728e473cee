-- Attacks in a fixed order, each straight after the last, for as long as the target stays near.
--
-- Props: `combo`, a list of combat.Attack; `combo_range` (twice its `reach`), beyond which it breaks
-- off. Give every attack but the last a short `recovery`.
local compose = require "ai.compose"
local melee = require "ai.melee"
local settings = require "ai.settings"
local swing = require "combat.swing"
local target = require "ai.target"

local combo = {}

local setting = settings.reader({})

---@class combat.ComboOptions
---@field done ai.Next
---@field combo? combat.Attack[]|fun(self: aggro.Actor): combat.Attack[]
---@field combo_range? ai.Number
---@field only_on_hit? boolean It breaks off after an attack that hurt nobody.

---@param self aggro.Actor
---@param options combat.ComboOptions
---@param blow? ai.Blow that has just ended
---@return string? # why it should break off, if it should
local function reason_to_stop(self, options, blow)
  local foe = target.get(self)
  if not foe then return "the target is dead" end
  if options.only_on_hit and blow and blow.dealt == 0 then return "missed" end
  local range = setting(self, "combo_range", options) or (2 * melee.setting(self, "reach"))
  if not self:can_strike(foe, range) then return "the target got away" end
end

---@param options combat.ComboOptions
---@return aggro.State
function combo.state(options)
  settings.check("combo.state", options, "done! combo combo_range only_on_hit")
  ---@param self aggro.Actor
  local function update(self)
    local attacks, memory = setting(self, "combo", options), self.state_data
    if type(attacks) ~= "table" or not attacks[1] then
      error('combo.state needs "combo", a list of attacks, as an option or a prop', 0)
    end
    local blow, link = memory.blow, memory.combo_link or 1
    if not swing.step(self, nil, attacks[link]) then return end
    local why = not attacks[link + 1] and "finished its combo"
      or reason_to_stop(self, options, blow)
    memory.combo_link = not why and link + 1 or nil
    if why then return compose.go(self, options.done, why) end
    swing.step(self, nil, attacks[link + 1])
  end
  ---@param self aggro.Actor
  local function exit(self)
    self.state_data.combo_link = nil -- as a task of a tree, it shares its `state_data`
    melee.stop(self)
  end
  return { enter = update, update = update, exit = exit, on = { hurt = target.note } }
end

return combo
