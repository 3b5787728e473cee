-- Light as the simulation measures it: on the ground round the player, and on the selected actor.
local gizmos = require "view.tools.inspector.gizmos"
local theme = require "view.theme"

local world = aggro.world

local light = {}

local REACH = 11 -- metres, and tiles
local WAIST = vec3(0, 0.9, 0)
local OVER, UNDER = vec3(0, 1.6, 0), vec3(0, -4, 0)
local LEVEL_ONLY = { actors = false }

---Small and blue in the dark; large and yellow in full light.
---@param ground vec3
local function draw_tile(ground)
  local level = world.light_at(ground + WAIST)
  local warmth, size = math.sqrt(level), 0.1 + 0.3 * level
  local color = { 0.2 + 0.8 * warmth, 0.35 + 0.55 * warmth, 1 - 0.85 * warmth, 0.8 }
  local center, across, along = ground + gizmos.LIFT, vec3(size, 0, 0), vec3(0, 0, size)
  aggro.debug.draw_triangle(center - across, center + across, center + along, color)
  aggro.debug.draw_triangle(center - across, center + across, center - along, color)
end

---Each tile has the light on somebody who stood there.
---@param selected? aggro.Actor is the middle, if there is no player
function light.draw(selected)
  local subject = world.player() or selected
  local middle = subject and subject:position() or aggro.debug.eye()
  local first = vec3(math.floor(middle.x) + 0.5, middle.y, math.floor(middle.z) + 0.5)
  for x = -REACH, REACH do
    local depth = math.floor(math.sqrt(REACH ^ 2 - x ^ 2))
    for z = -depth, depth do
      local place = first + vec3(x, 0, z)
      local hit = aggro.physics.raycast(place + OVER, place + UNDER, LEVEL_ONLY)
      if hit then draw_tile(hit.position) end
    end
  end
  if subject then
    gizmos.tag(middle, ("light %.2f"):format(world.light_at(subject)), theme.accent)
  end
end

---Adds a row for an actor that carries a light, and one for an actor that sees less in the dark.
---@param rows view.Row[]
---@param actor aggro.Actor
function light.add_rows(rows, actor)
  local props, player = actor.props, world.player()
  local range = type(props.light) == "table" and (props.light.range or 8)
  if type(range) == "number" then
    rows[#rows + 1] = { text = "Carries a light", right = ("%.1f m"):format(range) }
  end
  local share = props.sight_in_dark
  if type(share) ~= "number" or share >= 1 then return end
  local row = { text = "Sees in the dark to", right = ("%.1f m"):format(share * props.sight_range) }
  if player then
    local level = world.light_at(player)
    local reach = props.sight_range * (share + (1 - share) * level)
    row.below = ("%.1f m in the player's light, which is %.2f"):format(reach, level)
  end
  rows[#rows + 1] = row
end

return light
