-- What the guards of one squad know together.
--
-- Props: `squad`, any name. Those of a team that have none are one squad.
local squad = {}

---A table that the squad shares. It is saved, and cleared when the level changes.
---@param self aggro.Actor
---@return table
function squad.data(self)
  local data, name = aggro.world.data, self:team() .. " " .. tostring(self.props.squad or "")
  data.squads = data.squads or {}
  data.squads[name] = data.squads[name] or {}
  return data.squads[name]
end

---Whether it is this actor's turn to look round, which comes three times a second. Guards take
---different ticks.
---@param self aggro.Actor
---@return boolean
function squad.turn_to_look(self)
  return (aggro.world.tick() + self:id()) % 20 == 0
end

return squad
