-- What `aggro play` runs when there is no display. A bot fights through the same actions as a
-- person, and each enemy's changes of state are printed.
local rules = require "game.rules"

local SECONDS, SCREENSHOT = 40, rules.listed and rules.name .. "-demo.png" or "aggro-demo.png"

local sim, world = aggro.sim, aggro.world
local player = assert(world.player())
local placed_yaw = player:forward():yaw()
local enemies = {}
local gone, shot_taken = {}, false

-- One of each type is enough to show what it does.
local met = {}
for _, enemy in ipairs(world.actors({ team = "enemy" })) do
  if not met[enemy:type()] then table.insert(enemies, enemy) end
  met[enemy:type()] = met[enemy:type()] or enemy
end

---A game's own player may not have all of the base player's actions.
---@param values table<string, number|boolean>
local function hold(values)
  for action, value in pairs(values) do
    if pcall(aggro.input.axis, action) then sim.input({ [action] = value }) end
  end
end

---@param point vec3
local function aim_at(point)
  local line = point - player:eye()
  hold({
    aim_yaw = line:yaw() - placed_yaw,
    aim_pitch = math.deg(math.atan(line.y, line:flat():length())),
  })
end

local function take_screenshot()
  assert(sim.screenshot(SCREENSHOT))
  shot_taken = true
end

---@param enemy aggro.Actor
local function narrate(enemy)
  if not enemy:exists() then
    if not gone[enemy] then print(("%5.2f s  %s is gone"):format(world.time(), enemy)) end
    gone[enemy] = true
    return
  end
  for _, change in ipairs(enemy:history()) do
    if change.tick == world.tick() then
      print(
        ("%5.2f s  %s: %s -> %s%s"):format(
          world.time(),
          enemy,
          change.from,
          change.to,
          change.reason and (" (%s)"):format(change.reason) or ""
        )
      )
    end
  end
end

---@return aggro.Actor? # the nearest that fights back
local function choose_target()
  for _, enemy in ipairs(world.near(player, math.huge, { team = "enemy", alive = true })) do
    if met[enemy:type()] == enemy and not enemy:is("chicken") then return enemy end
  end
end

---It lets each enemy show what it does before shooting it.
---@param target aggro.Actor
---@param hurt_by table<aggro.Actor, boolean>
local function fight(target, hurt_by)
  local distance, in_sight = player:distance_to(target), player:can_see(target)
  local path = (distance > 8 or not in_sight) and aggro.nav.path(player, target)
  aim_at(path and path[2] + vec3(0, 1.5, 0) or target:eye() - vec3(0, 0.3, 0))
  hold({
    forward = path and 1 or 0,
    swing = distance < 3.5 and #sim.events("player_attacking") == 0,
    fire = in_sight and not path and hurt_by[target] == true,
  })
end

local hurt_by = {}
while world.time() < SECONDS and player:alive() do
  local target = choose_target()
  if not target then break end
  fight(target, hurt_by)
  sim.step()
  if not player:exists() then break end -- it has walked into an exit
  for _, enemy in ipairs(enemies) do
    narrate(enemy)
  end
  for _, event in ipairs(sim.events("hurt")) do
    if event.sender == player and event.source then hurt_by[event.source] = true end
  end
  if
    not shot_taken
    and target:alive()
    and target:state() == "attack"
    and target:state_time() > 1.1
  then
    take_screenshot()
  end
end

if not shot_taken then
  sim.step()
  take_screenshot()
end
print(
  ("The bot ends with %s health after %.1f s. The screenshot is %s."):format(
    (world.player() or player):health(),
    world.time(),
    SCREENSHOT
  )
)
