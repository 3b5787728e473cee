-- The pickups, let down to the floor.
local floor = require "quake.floor"
require "pieces.pickup"

for name, parent in pairs({ item = "pickup", item_key = "key", item_health = "medkit" }) do
  local item = aggro.actor(name, { extends = parent })

  function item.on.spawned(self, event)
    item.super.on.spawned(self, event)
    floor.settle(self)
  end
end
