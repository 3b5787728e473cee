-- How the inspector puts things into words.
local format = {}

local LONGEST_VALUE, MOST_ITEMS = 80, 6

---@param number number
---@return string # to two places at most
function format.number(number)
  if math.type(number) == "integer" or math.abs(number) > 1e9 then return tostring(number) end
  return (("%.2f"):format(number):gsub("%.?0+$", ""):gsub("^%-0$", "0"))
end

---@param actor aggro.Actor
---@return string # such as "knight #4"
function format.actor(actor)
  if not actor:exists() then return "a removed actor" end
  if actor == aggro.world.player() then return "the player" end
  return ("%s #%d"):format(actor:type():match(":(.*)"), actor:id())
end

---@param tick integer
---@return string
function format.ago(tick)
  local ticks = aggro.world.tick() - tick
  return ticks <= 0 and "now" or ("%.1f s ago"):format(ticks / aggro.tick_rate)
end

---@param place? string "mod/scripts/ai/chase.lua:97"
---@return string? # "mod:ai/chase.lua:97"
function format.source(place)
  return place and (place:gsub("^([^/]+)/scripts/", "%1:"))
end

---@param value any
---@param inner? boolean it is inside a table
---@return string # on one short line
function format.value(value, inner)
  local kind = type(value) == "userdata" and getmetatable(value) or type(value)
  if kind == "number" then return format.number(value) end
  if kind == "string" then return '"' .. value:sub(1, LONGEST_VALUE) .. '"' end
  if kind == "actor" then return format.actor(value) end
  if kind == "vec3" then return ("(%.1f, %.1f, %.1f)"):format(value.x, value.y, value.z) end
  if kind ~= "table" then return tostring(value) end
  if inner then return next(value) == nil and "{}" or "{…}" end
  local parts = {}
  for key, item in pairs(value) do
    if #parts == MOST_ITEMS then break end
    local label = key == #parts + 1 and "" or format.key(key) .. " = "
    parts[#parts + 1] = label .. format.value(item, true)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param key any
---@return string
function format.key(key)
  return type(key) == "string" and key or "[" .. format.value(key, true) .. "]"
end

---@param seconds number
---@return string
function format.duration(seconds)
  if seconds >= 1e-3 then return ("%.2f ms"):format(seconds * 1e3) end
  return ("%.1f µs"):format(seconds * 1e6)
end

---@param sight aggro.Sight one that failed
---@return string
function format.sight(sight)
  local why = sight.why
  if why == "range" then return ("out of range by %.1f m"):format(math.max(sight.by, 0.1)) end
  if why == "dark" then return ("too dark from here, by %.1f m"):format(math.max(sight.by, 0.1)) end
  if why == "actor" then return "blocked by " .. format.actor(sight.actor) end
  if why == "level" then
    local upright = not sight.normal or math.abs(sight.normal.y) < 0.5
    return "blocked by this " .. (upright and "wall" or sight.normal.y > 0 and "floor" or "ceiling")
  end
  return ("%s the cone by %.0f°"):format(why == "cone" and "outside" or why, math.max(sight.by, 1))
end

return format
