local calls = {}

local NAN, HUGE = 0 / 0, math.huge
-- stylua: ignore
local WRONG = {
  false, true, 0, -1, 0.5, 1e-40, 1e9, -1e30, 1e308, math.maxinteger, math.mininteger, NAN, HUGE, -HUGE,
  "", "x", "a\0b", "\255\254", "%s%n", "../..", ":", ("long"):rep(3000), {}, { 1, 2, NAN }, { { {} } },
  print, coroutine.create(print), setmetatable({}, { __index = error }), vec3(1e30, 0, 0), vec3(0, 99999, 0), vec3(),
}
-- stylua: ignore
local STRINGS = {
  type = { "base:knight", "base:crate", "abuse:plain" }, clip = { "walk", "attack" }, socket = { "hand_right" },
  model = { "base:models/sword.glb" }, state = { "s" },
  prop = { "speed", "solid", "movement", "health", "eye", "tint", "scale", "box", "mine" },
  action = { "forward", "fire" }, level = { "abuse:floor" }, layer = { "hand_right" }, bus = { "music" },
  name = { "hand_right", "base:sounds/shot.wav", "ping", "base:knight", "low" },
}

local function any(list)
  return list[math.random(#list)]
end

local function number()
  return any({ 0, 1, 2, 0.3, 40 })
end

local value_for

local function table_of(fields, scene)
  local made = {}
  for _, field in ipairs(fields) do
    if math.random() < 3 / #fields then
      made[field[1]] = value_for(field[1], field[2], scene, 0.2)
    end
  end
  return made
end

local function right_value(name, kind, scene)
  local word, fields = kind:match("^[%w_.]*"), {}
  for field, field_kind in (kind:match("^{.*}") or ""):gmatch("([%w_]+)%??: ([^,}]+)") do
    table.insert(fields, { field, field_kind })
  end
  if fields[1] or scene.classes[word] and word ~= "vec3" and word ~= "aggro.Actor" then
    return table_of(scene.classes[word] or fields, scene)
  elseif word == "aggro.Actor" or word == "aggro.Place" and math.random(2) == 1 then
    return any(scene.actors)
  elseif word == "vec3" or word == "aggro.Place" or word == "aggro.Color" then
    return vec3(number(), number(), number())
  elseif kind:find("%[%]") then
    return { number(), number(), number(), number(), number(), number() }
  end
  return ({
    string = any(STRINGS[name] or STRINGS.name),
    number = number(),
    integer = 1,
    boolean = true,
    fun = function() end,
  })[word] or kind:match('^"(%a+)"') or {}
end

function value_for(name, kind, scene, wrongness)
  if math.random() >= wrongness then return right_value(name, kind, scene) end
  local pick = math.random(#WRONG + 6)
  return pick > #WRONG + 3 and scene.removed or WRONG[pick]
end

-- What changes the level or the types would leave the rest nothing to work on.
local RARE = { ["aggro.world.load"] = true, ["aggro.world.start"] = true, ["aggro.patch"] = true }

local function find(name, scene)
  local owner, method = name:match("^(%w+):(.*)")
  if owner then
    local subject = owner == "Actor" and any(scene.actors) or vec3(1, 2, 3)
    return subject[method], math.random(8) == 1 and value_for("self", "any", scene, 1) or subject
  end
  local found = _G
  for key in name:gmatch("[^.]+") do
    found = rawget(found or {}, key)
  end
  return found
end

local function try(call, scene, tally)
  local callee, subject = find(call.name, scene)
  assert(callee, call.name)
  local arguments = { subject }
  local first = call.name:find(":") and 1 or 0
  for i, parameter in ipairs(call.parameters) do
    arguments[first + i] =
      value_for(parameter[1], parameter[2], scene, RARE[call.name] and 1 or 0.3)
  end
  tally.made, tally.uncalled[call.name] = tally.made + 1, nil
  callee(table.unpack(arguments, 1, first + #call.parameters))
  tally.worked = tally.worked + 1
end

local function belongs(call, side)
  return call.side == side or call.side == "both"
end

local function new_tally(props, side)
  local tally = { made = 0, worked = 0, uncalled = {} }
  for _, call in ipairs(props.calls) do
    tally.uncalled[call.name] = belongs(call, side) or nil
  end
  return tally
end

-- A projectile's methods are declared as its fields, so they are not among `props.calls`.
local SETTERS =
  { set_velocity = "vec3", set_source = "aggro.Actor", set_homing = "aggro.Place", remove = "any" }

local function try_projectiles(scene)
  aggro.physics.fire({ from = vec3(0, 1, 0), direction = vec3(1, 0, 0), damage = 1, data = {} })
  for _, shot in ipairs(aggro.physics.projectiles()) do
    for name, kind in pairs(SETTERS) do
      local value, turn_speed =
        value_for(name, kind, scene, 0.3), value_for(name, "number", scene, 0.3)
      if math.random(3) == 1 then pcall(shot[name], shot, value, turn_speed) end
    end
    pcall(
      shot[any({ "position", "velocity", "source" })],
      math.random(4) > 1 and shot or any(WRONG)
    )
  end
end

-- Calls each function of one side once, and counts in the storage, where tally.lua looks.
function calls.round(side, props, actors, removed)
  aggro.storage.tally = aggro.storage.tally or new_tally(props, side)
  local scene = { classes = props.classes, actors = actors, removed = removed }
  for _, call in ipairs(props.calls) do
    -- A restart takes no argument that could be wrong, and ends the caller.
    local waits = call.name == "aggro.world.restart" and aggro.world.tick() < props.last_tick
    if belongs(call, side) and not waits then pcall(try, call, scene, aggro.storage.tally) end
  end
  if side == "simulation" then pcall(try_projectiles, scene) end
end

return calls
