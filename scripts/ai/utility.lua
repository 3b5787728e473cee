-- Doing whatever scores best, as one state. Each choice's task is a state without a `run`.
--
-- Props: `commitment` (0.1), added to the score of what it is already doing; `think_interval`
-- (0.2), the seconds between choices. It also chooses when a task goes to "success" or "failure".
local cooldown = require "ai.cooldown"
local settings = require "ai.settings"
local tasks = require "ai.tasks"

local utility = {}

local setting = settings.reader({ commitment = 0.1, think_interval = 0.2 })

---@class ai.Choice
---@field name string It is in `self.state_data.choice` while it is chosen.
---@field score ai.Number One of 0 or less is never chosen.
---@field task aggro.State

---@param self aggro.Actor
---@param choices ai.Choice[]
---@return string?
local function choose(self, choices)
  local best, most = nil, 0
  for _, choice in ipairs(choices) do
    local score = choice.score
    if type(score) == "function" then score = score(self) end
    if score > 0 and choice.name == self.state_data.choice then
      score = score + setting(self, "commitment")
    end
    if score > most then
      best, most = choice.name, score
    end
  end
  return best
end

---@param choices ai.Choice[]
---@return aggro.State
function utility.state(choices)
  local all, ids = tasks.create(), {}
  for _, choice in ipairs(choices) do
    settings.check("a choice of utility.state", choice, "name! score! task!")
    local ok, id = pcall(all.add, all, choice.task)
    if not ok then error(("utility.state: %s"):format(id), 2) end
    if ids[choice.name] then
      error(('utility.state: two choices are named "%s"'):format(choice.name), 2)
    end
    ids[choice.name] = id
  end
  return all:state(function(self, dt)
    local memory = self.state_data
    if
      cooldown.take(self, "utility", setting(self, "think_interval")) or not ids[memory.choice]
    then
      memory.choice = choose(self, choices)
    end
    if not memory.choice then return all:stop(self) end
    local answer, reason = all:run(self, ids[memory.choice], dt)
    if answer ~= "success" and answer ~= "failure" then return answer, reason end
    memory.choice = nil
  end)
end

return utility
