-- Going to see what made a noise. `self.data.noise` is where it seemed to come from.
--
-- Props: `investigate_time` (2), the seconds for which it looks about there.
local compose = require "ai.compose"
local search = require "ai.search"
local settings = require "ai.settings"

local investigate = {}

local setting = settings.reader({ investigate_time = 2 })

---@param self aggro.Actor
---@param event aggro.Event
---@return boolean # false for a noise of its own side, or of the dead
local function note(self, event)
  local source = event.source
  if source and (not source:alive() or source:team() == self:team()) then return false end
  self.data.noise = event.from or event.position
  return true
end

---A part for a peaceful state: a noise sends it to `heard`.
---@param options { heard: ai.Next }
---@return aggro.State
function investigate.listen(options)
  settings.check("investigate.listen", options, "heard!")
  return {
    on = {
      heard = function(self, event)
        if note(self, event) then return compose.go(self, options.heard, "heard a noise") end
      end,
    },
  }
end

---Walks to the noise, or to any newer one, looks about, and goes to `done`.
---@param options { done: ai.Next, investigate_time?: ai.Number, search_speed?: ai.Number }
---@return aggro.State
function investigate.state(options)
  settings.check("investigate.state", options, "done! investigate_time search_speed")
  ---@param self aggro.Actor
  local function time(self)
    return setting(self, "investigate_time", options)
  end
  local looking = { search_time = time, search_pause = time, search_speed = options.search_speed }
  return {
    update = function(self)
      if not self.data.noise or search.step(self, self.data.noise, looking) then
        return compose.go(self, options.done, "found nothing")
      end
    end,
    exit = search.stop,
    on = {
      heard = function(self, event)
        note(self, event)
      end,
    },
  }
end

return investigate
