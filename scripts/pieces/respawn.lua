-- Brings the player back at the last checkpoint, into the world as it now is. This is for when there
-- is no autosave to load, as in a spec or in a game with its own view.
local respawn = {}

local NOT_KEPT = { extends = true, model = true, texture = true, yaw = true }

---@param checkpoint aggro.Actor
---@param player aggro.Actor
function respawn.note(checkpoint, player)
  local props = {}
  for key, value in pairs(player.props) do
    local is_plain = type(value) ~= "table" and type(value) ~= "function"
    if is_plain and not NOT_KEPT[key] then props[key] = value end
  end
  aggro.world.data.respawn = {
    player = player,
    type = player:type(),
    props = props,
    position = checkpoint:position(),
    yaw = player:forward():yaw(),
  }
end

---It keeps what it was carrying.
---@return aggro.Actor? # nil if no checkpoint has been reached
function respawn.player()
  local noted = aggro.world.data.respawn
  if not noted then return nil end
  local former, player =
    noted.player, aggro.world.spawn(noted.type, noted.position, { yaw = noted.yaw })
  for key, value in pairs(noted.props) do
    if player.props[key] ~= value then player:set(key, value) end
  end
  player:heal(math.huge)
  if former:exists() then
    player.data.inventory = former.data.inventory
    former:remove()
  end
  player:teleport(require("pieces.room").near(player, noted.position) or noted.position)
  noted.player = player
  return player
end

return respawn
