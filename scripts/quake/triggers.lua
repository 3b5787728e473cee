-- The pieces, as Quake's triggers have them: unseen, and with a few rules of their own.
local exit = require "pieces.exit"
local inventory = require "pieces.inventory"
local trigger = require "pieces.trigger"
local volume = require "pieces.volume"
require "pieces.teleporter"
require "pieces.zones"

local UNSEEN = "#00000000"

-- With a `direction`, it is set off only by one who faces that way.
local multiple = aggro.actor("trigger_multiple", { extends = "trigger", blocks_sight = false })

volume.add(multiple, {
  enter = function(self, actor)
    local direction = self.props.direction
    if direction and actor:forward():dot(direction) < 0 then return end
    trigger.on.use(self, { name = "use", activator = actor })
  end,
})

local counter =
  aggro.actor("trigger_counter", { extends = "trigger", count = 2, once = true, quiet = false })

---@param self aggro.Actor
---@param event aggro.Event
function counter.on.use(self, event)
  if self.data.spent then return end
  local left = math.ceil(self.props.count - (self.data.counted or 0) - 1)
  if not self.props.quiet then
    local text = left > 0 and "{count} to go" or "That was the last"
    aggro.view.send("message", { text = text, values = { count = left }, seconds = 2 })
  end
  trigger.on.use(self, event)
end

aggro.actor("trigger_teleport", { extends = "teleporter", tint = UNSEEN, by = "any, absent" })

local changelevel = aggro.actor("trigger_changelevel", { extends = "exit", tint = UNSEEN })

-- A key opens only the doors of its own map.
---@param self aggro.Actor
---@param event aggro.Event
function changelevel.on.touched(self, event)
  for _, key in ipairs({ "gold_key", "silver_key" }) do
    inventory.take(event.actor, key, inventory.count(event.actor, key))
  end
  exit.on.touched(self, event)
end
