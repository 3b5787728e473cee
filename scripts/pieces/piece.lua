-- What the pieces have in common: being disabled, needing a key, and all that follows setting one off.
--
-- Props: `enabled`; `key`, an item that the activator must carry, `keeps_key` and `denied`;
-- `message`, `sound`, `noise`, `removes`; and those of pieces.wiring.
local inventory = require "pieces.inventory"
local wiring = require "pieces.wiring"

local piece = {}

local MESSAGE_SECONDS, LETTERS_A_SECOND = 3, 12
local SHARED = {
  movement = "none",
  solid = false,
  brushes = true, -- one made of an editor's brushes or meshes looks like them
  event = "use",
  enabled = true,
  keeps_key = true,
}

---Adds what every piece has to a type's props.
---@param props aggro.Props
---@return aggro.Props
function piece.props(props)
  for key, value in pairs(SHARED) do
    if props[key] == nil then props[key] = value end
  end
  return props
end

---@param self aggro.Actor
---@return boolean
function piece.enabled(self)
  if self.data.enabled ~= nil then return self.data.enabled end
  return wiring.flag(self.props.enabled)
end

---@param actor? aggro.Actor
---@return aggro.Actor? # nil if it has been removed
function piece.present(actor)
  return actor and actor:exists() and actor or nil
end

---@param self aggro.Actor
---@param sound? string|false
function piece.play(self, sound)
  if sound and sound ~= "" then self:sound(sound) end
end

---Plays the one of its `sounds` that has this role, if any.
---@param self aggro.Actor
---@param role string
function piece.cue(self, role)
  local sounds = self.props.sounds
  piece.play(self, type(sounds) == "table" and sounds[role])
end

---@param text any
function piece.tell(text)
  if not text or text == "" then return end
  text = tostring(text)
  local seconds = math.max(MESSAGE_SECONDS, #text / LETTERS_A_SECOND)
  aggro.view.send("message", { text = text, seconds = seconds })
end

---Whether the activator has its `key`, if it needs one. A player who has not is told.
---@param self aggro.Actor
---@param activator? aggro.Actor
---@return boolean
function piece.unlocks(self, activator)
  local props = self.props
  if not props.key then return true end
  local key = tostring(props.key)
  if inventory.has(activator, key) then
    return wiring.flag(props.keeps_key) or inventory.take(activator, key)
  end
  if activator and activator:exists() and activator:team() == "player" then
    piece.play(self, "sounds/pieces/door_locked.wav")
    piece.tell(props.denied or "You need a key")
  end
  return false
end

---Its sound, noise and message, and then its wiring.
---@param self aggro.Actor
---@param activator? aggro.Actor
---@param event? string in place of its `event`
function piece.set_off(self, activator, event)
  local props = self.props
  piece.play(self, props.sound)
  piece.tell(props.message)
  if props.noise and props.noise > 0 then
    aggro.world.noise(self, props.noise, piece.present(activator), { kind = "piece" })
  end
  wiring.send(self, props.target, event or props.event or "use", activator, props.delay)
  for _, other in ipairs(wiring.find(props.removes)) do
    other:remove()
  end
end

---Plays a clip if its model has it. A level may have given it any model, or none.
---@param self aggro.Actor
---@param clip string
---@param fade? number
function piece.pose(self, clip, fade)
  if self:has_clip(clip) then self:play(clip, { fade = fade }) end
end

---Likewise shows or hides a node.
---@param self aggro.Actor
---@param node string
---@param shown boolean
function piece.show(self, node, shown)
  if self:has_socket(node) then self:show(node, shown) end
end

return piece
