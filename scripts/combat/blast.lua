-- Explosions. Damage and knockback fade with distance, and walls, doors and crates give cover.
local settings = require "ai.settings"

local blast = {}

local WIDEST = 6 -- metres from an actor's feet to the furthest part of it that a blast allows for
local ON_SURFACE = 0.002 -- a blast on a floor or a wall is not hidden by it
local HEIGHTS = { 0.5, 0.9, 0.15 } -- the shares of a body's height at which it can be caught

---@class combat.Blast
---@field radius number Metres from the centre at which it has faded out.
---@field damage? number At the centre: 0.
---@field knockback? number Metres a second, at the centre: 0.
---@field source? aggro.Actor It is spared, unless `hurts_source` is true.
---@field hurts_source? boolean
---@field spares_allies? boolean It spares the source's whole team.
---@field kind? string "blast"
---@field poise? number What it wears away in place of its damage.
---@field normal? vec3 Of the surface that it is on, so that it goes off on that side.

---@param center vec3
---@param victim aggro.Actor
---@param ignored aggro.Actor[]
---@return vec3? # the nearest point of its body's axis that the blast has a line to
local function exposed_point(center, victim, ignored)
  local options, nearest = { actors = "obstacles", ignore = ignored }, nil
  for _, share in ipairs(HEIGHTS) do
    local point = victim:position() + victim:up() * (share * victim.props.height)
    if not nearest or (point - center):length() < (nearest - center):length() then
      local cover = aggro.physics.raycast(point, center, options)
      if not cover or (cover.position - center):length() < ON_SURFACE then nearest = point end
    end
  end
  return nearest
end

---@param victim aggro.Actor
---@param options combat.Blast
---@return boolean
local function is_spared(victim, options)
  local source = options.source
  if victim == source then return not options.hurts_source end
  return options.spares_allies and source and source:exists() and victim:team() == source:team()
    or false
end

---@param center vec3
---@param options combat.Blast
---@param origin? aggro.Actor what exploded, which gives no cover
---@return { actor: aggro.Actor, position: vec3, share: number }[]
local function find_victims(center, options, origin)
  local caught = {}
  for _, victim in ipairs(aggro.world.near(center, options.radius + WIDEST, { alive = true })) do
    local point = not is_spared(victim, options)
      and exposed_point(center, victim, { victim, origin })
    local distance = point and math.max((point - center):length() - victim.props.radius, 0)
    if distance and distance < options.radius then
      table.insert(
        caught,
        { actor = victim, position = point, share = 1 - distance / options.radius }
      )
    end
  end
  return caught
end

---Sets one off. It shows and sounds nothing, which is left to the caller.
---@param place aggro.Place an actor explodes from its middle
---@param options combat.Blast
---@return aggro.Actor[] # those that it caught, nearest first
function blast.at(place, options)
  settings.check(
    "blast.at",
    options,
    [[radius! damage knockback source hurts_source spares_allies
    kind poise normal]]
  )
  local origin = getmetatable(place) == "actor" and place or nil --[[@as aggro.Actor?]]
  local center = origin and origin:position() + origin:up() * (origin.props.height / 2) or place --[[@as vec3]]
  if options.normal then center = center + options.normal * 0.05 end
  local victims = {}
  -- All are found before any is hurt, so a crate that the blast destroys has still given cover.
  for i, caught in ipairs(find_victims(center, options, origin)) do
    local victim, share = caught.actor, caught.share
    victims[i] = victim
    if victim:exists() and options.knockback then
      victim:push((caught.position - center):normalized() * (options.knockback * share))
    end
    if victim:exists() and options.damage then
      victim:hurt(options.damage * share, options.source, {
        kind = options.kind or "blast",
        position = caught.position,
        poise = options.poise and options.poise * share,
      })
    end
  end
  return victims
end

return blast
