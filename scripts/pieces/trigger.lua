-- An unseen box that fires when it is entered or sent `use`. Without a box it is only a relay.
local cooldown = require "ai.cooldown"
local piece = require "pieces.piece"
local volume = require "pieces.volume"
local wiring = require "pieces.wiring"

local trigger = aggro.actor(
  "trigger",
  piece.props({
    tint = "#00000000",
    by = "player",
    touch = true,
    once = false,
    wait = 0, -- the least time between firings
    count = 1, -- how often it is set off for each firing
  })
)

-- A map's editor places this as a point, and a trigger as brushes.
aggro.actor("relay", { extends = "trigger", radius = 0.2, height = 0.4 })

---@param self aggro.Actor
---@param activator? aggro.Actor
local function activate(self, activator)
  local props, data = self.props, self.data
  if data.spent or not (piece.enabled(self) and cooldown.ready(self, "wait")) then return end
  if not piece.unlocks(self, activator) then return end
  if props.wait > 0 then cooldown.start(self, "wait", props.wait) end
  data.counted = (data.counted or 0) + 1
  if data.counted < props.count then return end
  data.counted = nil
  data.spent = wiring.flag(props.once) or nil
  data.owes_leave = props.leave_event and true or nil
  piece.set_off(self, activator)
end

volume.add(trigger, {
  enter = activate,
  ignores = function(self)
    return not self.props.box
  end,
  empty = function(self, actor)
    if not self.data.owes_leave then return end
    self.data.owes_leave = nil
    wiring.send(self, self.props.target, self.props.leave_event, actor, self.props.delay)
  end,
})

---@param self aggro.Actor
---@param event aggro.Event
function trigger.on.use(self, event)
  activate(self, event.activator)
end

-- With `health`, shots and blows set it off, and do it no harm.
---@param self aggro.Actor
---@param event aggro.Event
function trigger.on.hurting(self, event)
  event.amount = 0
  activate(self, event.source)
end

---@param self aggro.Actor
function trigger.on.reset(self)
  self.data.counted = nil
  self.data.spent = nil
end

return trigger
