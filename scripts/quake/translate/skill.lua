-- Which of a map's entities are there at each difficulty.
local keys = require "quake.translate.keys"
local rules = require "game.rules"

local skill = {}

local NOT_IN_SKILL = { [0] = 256, 512, 1024 }
local NOT_IN_DEATHMATCH = 2048

---@param map quake.Map
---@param entity kernel.Entity
---@param level integer
---@return boolean
local function is_left_out(map, entity, level)
  local deathmatch = map.deathmatch and map.deathmatch ~= 0
  return keys.flag(entity, deathmatch and NOT_IN_DEATHMATCH or NOT_IN_SKILL[level])
end

---@param value any
---@return integer?
local function skill_from(value)
  return type(value) == "number" and math.floor(math.max(0, math.min(value, 2))) or nil
end

---@param map quake.Map
---@param entity kernel.Entity
---@return boolean # at the difficulty in play
function skill.leaves_out(map, entity)
  local level = skill_from(map.skill) or skill_from(rules.difficulty().skill) or 1
  return is_left_out(map, entity, level)
end

---@param map quake.Map
---@param entity kernel.Entity
---@return integer # of the three that the player may choose, at how many it is left out
function skill.absences(map, entity)
  local count = 0
  for level = 0, 2 do
    if is_left_out(map, entity, skill_from(map.skill) or level) then count = count + 1 end
  end
  return count
end

return skill
