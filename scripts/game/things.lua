-- What the player carries from level to level: the keys of its `data` that the game's `carry` lists,
-- and its health if that is listed.
local rules = require "game.rules"

local things = {}

---@param player aggro.Actor
---@return table
function things.of(player)
  local carried = {}
  for _, key in ipairs(rules.carry) do
    carried[key] = player.data[key]
    if key == "health" and player:alive() then carried.health = player:health() end
  end
  return carried
end

---Lowering the prop lowers the health with no `hurt` event, and raising it again leaves that alone.
---@param player aggro.Actor
---@param health number
local function lower_health(player, health)
  local most = player.props.health
  if not (most and health > 1e-6 and health < most) then return end
  player:set("health", health)
  player:set("health", most)
end

---@param player aggro.Actor
---@param carried table
function things.give(player, carried)
  for key, value in pairs(carried) do
    if key == "health" and type(value) == "number" then
      lower_health(player, value)
    else
      player.data[key] = value
    end
  end
end

return things
