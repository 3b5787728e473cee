-- The simulation's "shake". A camera adds `shake.angles()` to its own.
local options = require "view.options"

local shake = {}

local DEGREES, SECONDS, RANGE, MOST = 2.5, 0.4, 20, 16

---@type { strength: number, seconds: number, age: number }[]
local tremors = {}
local clock = 0

aggro.on("shake", function(event)
  local strength, player = event.strength or 0.5, aggro.world.player()
  if event.position and player then
    local distance = (event.position - player:position()):length()
    strength = strength * (1 - distance / (event.range or RANGE))
  end
  local seconds = event.seconds or SECONDS
  if not (strength > 0 and seconds > 0) then return end
  if #tremors == MOST then table.remove(tremors, 1) end
  table.insert(tremors, { strength = math.min(strength, 1), seconds = seconds, age = 0 })
end)

aggro.on("frame", function(frame)
  if aggro.game.pause() then return end
  clock = clock + frame.dt
  for i = #tremors, 1, -1 do
    tremors[i].age = tremors[i].age + frame.dt
    if tremors[i].age >= tremors[i].seconds then table.remove(tremors, i) end
  end
end)

---@return number yaw
---@return number pitch
---@return number roll
function shake.angles()
  local strongest = 0
  for _, tremor in ipairs(tremors) do
    strongest = math.max(strongest, tremor.strength * (1 - tremor.age / tremor.seconds))
  end
  local size = DEGREES * strongest * options.get("shake")
  -- Three rates with no common beat.
  return size * math.sin(clock * 71 + 1),
    size * math.sin(clock * 89 + 2),
    size * math.sin(clock * 53 + 4)
end

return shake
