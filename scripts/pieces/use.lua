-- The use key, for any player: `require("base:pieces.use").update(self)` on each tick.
local use = {}

aggro.input.action("use", { "x", "pad x" })

---Sends `use` to what the actor faces.
---@param user aggro.Actor
---@return aggro.Actor? thing
function use.now(user)
  local thing = require("pieces.usable").facing(user)
  if thing then user:send(thing, "use", { activator = user, by_hand = true }) end
  return thing
end

---@param user aggro.Actor
function use.update(user)
  if aggro.input.pressed("use") then use.now(user) end
end

return use
