-- Noticing that a lamp is out, and lighting it again. One guard goes to each.
--
-- Props: `lamp_range` (10), from how far it notices one that was put out earlier; `relight_time` (1.5).
local compose = require "ai.compose"
local cue = require "ai.cue"
local errand = require "stealth.errand"
local settings = require "ai.settings"
local squad = require "stealth.squad"

local lamps = {}

local setting = settings.reader({ lamp_range = 10, relight_time = 1.5 })

local LAMPS = { tag = "lamp" }

---It takes no light to see that a lamp is dark, so this is not `can_see`.
---@param self aggro.Actor
---@param lamp aggro.Actor
---@return boolean
local function needs_tending(self, lamp)
  if not lamp.data.put_out or lamp.data.left_dark or errand.taken(lamp) then return false end
  local options = { actors = "obstacles", ignore = { self, lamp } }
  return not aggro.physics.raycast(self:eye(), lamp:eye(), options)
end

---A part for a peaceful state. It goes to `noticed` when a lamp in line with it goes out, even behind
---its back, or when it comes upon one that has been put out.
---@param options { noticed: ai.Next }
---@return aggro.State
function lamps.notice(options)
  settings.check("lamps.notice", options, "noticed!")
  ---@param self aggro.Actor
  ---@param lamp aggro.Actor
  local function notice(self, lamp)
    errand.take(self, lamp)
    return compose.go(self, options.noticed, "a lamp is out")
  end
  return {
    update = function(self)
      if not squad.turn_to_look(self) then return end
      for _, lamp in ipairs(aggro.world.near(self, setting(self, "lamp_range"), LAMPS)) do
        local in_view = lamp.data.put_out and self:angle_to(lamp) <= self.props.sight_fov / 2
        if in_view and needs_tending(self, lamp) then return notice(self, lamp) end
      end
    end,
    on = {
      lamp_out = function(self, event)
        local lamp = event.lamp
        if lamp and lamp:exists() and needs_tending(self, lamp) then return notice(self, lamp) end
      end,
    },
  }
end

---Walks to that lamp, lights it, and goes to `done`. One that is broken or out of reach is left dark
---by all from then on, and it goes to `failed`. Either way the lamp's place is `self.data.noise`.
---@param options { done: ai.Next, failed?: ai.Next }
---@return aggro.State
function lamps.relight(options)
  settings.check("lamps.relight", options, "done! failed")
  return {
    update = function(self)
      local lamp = errand.thing(self)
      if not lamp then return compose.go(self, options.done, "the lamp has gone") end
      self.data.noise = lamp:position()
      if not lamp.data.put_out then return compose.go(self, options.done, "the lamp is lit") end
      if (errand.step(self, lamp) or -1) < setting(self, "relight_time") then return end
      if not (lamp:alive() and errand.in_reach(self, lamp)) then
        lamp.data.left_dark = true
        return compose.go(self, options.failed or options.done, "cannot light the lamp")
      end
      cue.once(self, "use")
      self:send(lamp, "on", { activator = self })
      return compose.go(self, options.done, "lit the lamp")
    end,
    exit = errand.stop,
    on = {},
  }
end

return lamps
