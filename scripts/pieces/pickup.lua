-- Something that is taken by touch: an item for the inventory, health, or both.
local inventory = require "pieces.inventory"
local piece = require "pieces.piece"
local volume = require "pieces.volume"

local RETRY_SECONDS = 0.25

local pickup = aggro.actor(
  "pickup",
  piece.props({
    model = "models/pieces/parcel.glb",
    radius = 0.45,
    height = 1.1,
    sound = "sounds/pieces/pickup.wav",
    by = "player",
    touch = true,
    count = 1,
    heal = 0,
  })
)

aggro.actor("key", {
  extends = "pickup",
  model = "models/pieces/key.glb",
  tint = "#ffc93c",
  sound = "sounds/pieces/key.wav",
  item = "key",
})

aggro.actor("medkit", {
  extends = "pickup",
  model = "models/pieces/health.glb",
  sound = "sounds/pieces/heal.wav",
  heal = 25,
})

---It is unseen while it is disabled.
---@param self aggro.Actor
local function show(self)
  local data, enabled = self.data, piece.enabled(self)
  if enabled and data.hidden then
    self:set("tint", data.hidden.tint)
    data.hidden = nil
  elseif not (enabled or data.hidden) then
    data.hidden = { tint = self.props.tint }
    self:set("tint", "#00000000")
  end
end

---@param self aggro.Actor
---@param taker aggro.Actor
local function give(self, taker)
  local props = self.props
  if not piece.unlocks(self, taker) then return end
  local healed = props.heal > 0 and taker:heal(props.heal) or 0
  if props.heal > 0 and healed == 0 and not props.item then -- it is left for later
    return volume.retry(self, taker, RETRY_SECONDS)
  end
  if props.item then inventory.give(taker, tostring(props.item), props.count) end
  local sparkle = { style = "glow", color = "#ffd860", count = 16, size = 0.06, speed = 1.5 }
  aggro.fx.burst(self:position() + vec3(0, 0.7, 0), sparkle)
  self:send(taker, "picked_up", { item = props.item, count = props.count, healed = healed })
  if props.returns_after then
    self.data.enabled = false
    show(self)
    self:after(props.returns_after, "enable")
  end
  piece.set_off(self, taker)
  if self:exists() and not props.returns_after then self:remove() end
end

volume.add(pickup, { enter = give, switched = show })

---@param self aggro.Actor
function pickup.on.spawned(self)
  piece.pose(self, "idle")
  show(self)
end

-- One that is hidden appears, and one that is there is handed over.
---@param self aggro.Actor
---@param event aggro.Event
function pickup.on.use(self, event)
  if not piece.enabled(self) then return self:send(self, "enable") end
  if event.activator and event.activator:alive() then give(self, event.activator) end
end

return pickup
