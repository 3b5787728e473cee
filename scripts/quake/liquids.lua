-- A map's water, slime and lava. The player swims in all three, and is hurt by the last two.
local cooldown = require "ai.cooldown"
local inventory = require "pieces.inventory"

local liquids = aggro.actor("liquids", {
  movement = "none",
  solid = false,
  tint = "#00000000",
  liquids = {}, -- each a kernel.Liquid
  swim_speed = 3.5,
  drag = 4,
  hop_speed = 5.5, -- out onto the bank
  suit_time = 30,
  -- For each third of the player that is under.
  lava = { damage = 10, interval = 0.2, suited_interval = 1 },
  slime = { damage = 4, interval = 1 },
  start = "still",
  data = { near = {} },
})

local GRAVITY = 9.81
local LOOK_SECONDS, LOOK_METRES = 0.2, 12

---@param liquid kernel.Liquid
---@param point vec3
---@param margin number
---@return boolean
local function holds(liquid, point, margin)
  local bounds = liquid.bounds
  local size, at = bounds.size, (point - bounds.position):rotated(-bounds.yaw)
  local aside = math.max(math.abs(at.x) - size.x / 2, math.abs(at.z) - size.z / 2)
  if math.max(aside, -at.y, at.y - size.y) > margin then return false end
  for _, plane in ipairs(liquid.planes) do
    if (point - plane.point):dot(plane.normal) > margin then return false end
  end
  return true
end

---@param self aggro.Actor
---@param point vec3
---@return string? texture
local function texture_at(self, point)
  for _, index in ipairs(self.data.near) do
    local liquid = self.props.liquids[index]
    if liquid and holds(liquid, point, 0) then return liquid.texture:lower() end
  end
end

---@param self aggro.Actor
---@param feet vec3
local function look_round(self, feet)
  local near = {}
  for index, liquid in ipairs(self.props.liquids) do
    if holds(liquid, feet, LOOK_METRES) then near[#near + 1] = index end
  end
  self.data.near = near
end

---@param action string
---@return number? # nil if the game has no such action
local function held(action)
  local known, value = pcall(aggro.input.axis, action)
  return known and value or nil
end

---It goes where it looks, and up while it jumps. A player with no `jump` floats.
---@param self aggro.Actor
---@param player aggro.Actor
---@param is_under boolean
---@param dt number
local function swim(self, player, is_under, dt)
  local props, velocity, ahead = self.props, player:velocity(), held("forward") or 0
  local rises = (held("jump") or 1) > 0
  local wish = rises and 1 or ahead * math.sin(math.rad(held("aim_pitch") or 0))
  local waist = player:position() + vec3(0, player.props.height / 2, 0)
  local bank = waist + player:forward() * (player.props.radius + 0.3)
  if
    not is_under
    and ahead > 0
    and aggro.physics.raycast(waist, bank, { actors = "obstacles" })
  then
    return player:push(vec3(0, props.hop_speed - velocity.y, 0))
  end
  if player:grounded() and wish <= 0 then return end
  local gain = (vec3(0, wish * props.swim_speed, 0) - velocity) * props.drag * dt
  player:push(vec3(gain.x / 2, gain.y + GRAVITY * dt, gain.z / 2))
end

---A suit is put on when it is first needed.
---@param self aggro.Actor
---@param player aggro.Actor
---@param kind "lava"|"slime"
---@param depth integer
local function burn(self, player, kind, depth)
  if cooldown.ready(self, "suit") and inventory.take(player, "suit") then
    cooldown.start(self, "suit", self.props.suit_time)
  end
  local harm = self.props[kind]
  local interval = cooldown.ready(self, "suit") and harm.interval or harm.suited_interval
  if interval and cooldown.take(self, "burn", interval) then
    player:hurt(harm.damage * depth, nil, { kind = kind })
  end
end

liquids.states.still = {
  update = function(self, dt)
    local player = aggro.world.player()
    if not (player and player:alive()) then return end
    local feet, height = player:position(), player.props.height
    if cooldown.take(self, "look", LOOK_SECONDS) then look_round(self, feet) end
    local texture = texture_at(self, feet + vec3(0, 0.03, 0))
    if not texture or texture:find("tele") then return end
    local is_deep = texture_at(self, feet + vec3(0, height / 2, 0)) ~= nil
    local is_under = is_deep and texture_at(self, player:eye()) ~= nil
    if is_deep then swim(self, player, is_under, dt) end
    local kind = texture:match("^%Wlava") and "lava" or texture:match("^%Wslime") and "slime"
    if kind then burn(self, player, kind, is_under and 3 or is_deep and 2 or 1) end
  end,
}

return liquids
