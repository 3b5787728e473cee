-- What damage carries, and what zones and resistances make of its amount. delivery.lua deals it.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local damage = {}

local HURT_OPTIONS = { kind = "string", position = "vec3", zone = "string" }
local NO_OPTIONS = {}

---@param victim aggro.Actor
---@param amount number
---@param source? aggro.Actor
---@param options? table of `actor:hurt`
---@return table # the `hurting` event
function damage.event(victim, amount, source, options)
  local given = options and (native.read_only.contents(options) or options) or NO_OPTIONS
  local event = {
    name = "hurting",
    sender = victim,
    amount = amount,
    source = source,
    kind = given.kind,
    position = given.position,
  }
  for key, value in next, given do
    if event[key] == nil and key ~= "source" then event[key] = value end
  end
  if options then
    validate.fields(
      "actor:hurt",
      { kind = event.kind, position = event.position, zone = event.zone },
      HURT_OPTIONS
    )
  end
  return event
end

---A mod may keep data of its own in `resistances`, so whatever is not a factor counts as 1.
---@param all any
---@param kind string
---@return number
local function resistance(all, kind)
  local factor = type(all) == "table" and native.read_only.rawget(all, kind)
  return type(factor) == "number" and factor >= 0 and factor or 1
end

---@param amount number
---@param factor number
---@return number # whole if it can be, so that it prints without ".0"
local function scaled(amount, factor)
  if factor == 1 then return amount end
  local product = (amount == 0 or factor == 0) and 0 or amount * (factor + 0.0) -- either may be endless
  return math.tointeger(product) or product
end

---@param machine kernel.StateMachine the victim's
---@param event table
---@return number
function damage.amount(machine, event)
  local amount = event.amount
  if event.zone then amount = scaled(amount, native.zone_damage(machine.actor, event.zone)) end
  local resistances = event.kind and machine.props.resistances
  if resistances then amount = scaled(amount, resistance(resistances, event.kind)) end
  return amount
end

return damage
