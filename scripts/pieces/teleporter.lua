-- A pad that sends whoever steps on it to a point or an actor.
local piece = require "pieces.piece"
local volume = require "pieces.volume"
local wiring = require "pieces.wiring"

local RETRY_SECONDS = 0.2
-- The touch of the pad on which it lands comes this soon.
local ARRIVAL_TICKS = 1

local teleporter = aggro.actor(
  "teleporter",
  piece.props({
    model = "models/pieces/teleporter.glb",
    box = vec3(1, 2, 1),
    sound = "sounds/pieces/teleport.wav",
    by = "player",
    touch = true,
  })
)

---@param self aggro.Actor
---@param traveller aggro.Actor
---@return vec3?
---@return number? yaw
local function destination(self, traveller)
  local to = self.props.to or self.props.target
  if getmetatable(to) == "vec3" then return to end
  for _, other in ipairs(wiring.find(to)) do
    if other ~= self and other ~= traveller then return other:position(), other:forward():yaw() end
  end
  for _, name in ipairs(wiring.list(to)) do
    local position, yaw = aggro.world.point(name)
    if position then return position, tonumber(yaw) end
  end
  local name = self.props.to and wiring.list(to)[1]
  if name then error(('%s: no point or actor is named "%s"'):format(self, name), 0) end
end

---@param place vec3
local function flash(place)
  local sparks = { style = "glow", color = "#4ce6ff", count = 24, size = 0.08, radius = 0.6 }
  aggro.fx.burst(place + vec3(0, 1, 0), sparks)
end

---@param self aggro.Actor
---@param traveller aggro.Actor
local function carry(self, traveller)
  local center, yaw = destination(self, traveller)
  local place = center and require("pieces.room").near(traveller, center)
  if center and not place then return volume.retry(self, traveller, RETRY_SECONDS) end
  if not piece.unlocks(self, traveller) then return end
  if place then
    flash(traveller:position())
    flash(place)
    traveller:teleport(place)
    traveller.data.teleported_at = aggro.world.tick()
    yaw = self.props.facing or yaw
    if yaw then traveller:set("yaw", yaw) end
    piece.play(traveller, self.props.sound)
    self:send(traveller, "teleported", { yaw = yaw })
  end
  piece.set_off(self, traveller)
end

---@param _ aggro.Actor
---@param actor aggro.Actor
---@return boolean
local function has_just_arrived(_, actor)
  return aggro.world.tick() - (actor.data.teleported_at or -math.huge) <= ARRIVAL_TICKS
end

---@param self aggro.Actor
local function show(self)
  piece.show(self, "halo", piece.enabled(self))
end

volume.add(teleporter, {
  enter = function(self, actor)
    if not has_just_arrived(self, actor) then carry(self, actor) end -- by a pad that overlaps this
  end,
  ignores = has_just_arrived,
  switched = show,
})

---@param self aggro.Actor
function teleporter.on.spawned(self)
  piece.pose(self, "idle")
  show(self)
end

-- One that is disabled is turned on. Otherwise it sends those who are waiting on it.
---@param self aggro.Actor
function teleporter.on.use(self)
  if not piece.enabled(self) then return self:send(self, "enable") end
  for _, actor in ipairs(volume.inside(self)) do
    if self:exists() and not has_just_arrived(self, actor) then carry(self, actor) end
  end
end

return teleporter
