-- Reads a spawner's props as a list of waves, and brings their members into the level.
local room = require "pieces.room"
local wiring = require "pieces.wiring"

local waves = {}

---@alias pieces.Wave { kinds: string[], count: integer, props?: table }

---An editor gives several numbers as text, or as a vector if there are three.
---@param value any
---@return table
local function listed(value)
  if type(value) == "table" then return value end
  if getmetatable(value) == "vec3" then return { value.x, value.y, value.z } end
  local counts = {}
  for digits in tostring(value):gmatch("%d+") do
    counts[#counts + 1] = tonumber(digits)
  end
  return counts
end

---@param self aggro.Actor
---@param number integer
---@return pieces.Wave? # nil after the last
function waves.get(self, number)
  local props = self.props
  local wave
  if type(props.waves) == "number" then
    wave = number <= props.waves and props.count + (number - 1) * props.more or nil
  else
    wave = listed(props.waves)[number]
  end
  if not wave then return nil end
  if type(wave) == "number" then wave = { count = wave } end
  local kinds = wiring.list(wave.kind or props.kind)
  if not kinds[1] then return nil end
  return { kinds = kinds, count = wave.count or props.count, props = wave.props or props.kind_props }
end

---A bare name is of the level's mod, or else of the spawner's, or else of any that has it.
---@param self aggro.Actor
---@param kind string
---@return string
local function qualified(self, kind)
  if kind:find(":", 1, true) then return kind end
  local level_mod, own_mod =
    (aggro.world.level() or ""):match("^(.-):"), self:type():match("^(.-):")
  local found, best = kind, 0
  for _, name in ipairs(aggro.types()) do
    local mod, bare = name:match("^(.-):(.*)")
    local rank = mod == level_mod and 3 or mod == own_mod and 2 or 1
    if bare == kind and rank > best then
      found, best = name, rank
    end
  end
  return found
end

---@param self aggro.Actor
---@param index integer
---@return vec3
local function place_for(self, index)
  local points = self.props.at and aggro.world.points(tostring(self.props.at)) or {}
  return points[1] and points[(index - 1) % #points + 1] or self:position()
end

---@param self aggro.Actor
---@param wave pieces.Wave
---@param index integer
---@return aggro.Actor? # nil if there is no room for it yet
function waves.bring(self, wave, index)
  local kind, center =
    qualified(self, wave.kinds[(index - 1) % #wave.kinds + 1]), place_for(self, index)
  local props = { yaw = self:forward():yaw() }
  for key, value in pairs(wave.props or {}) do
    props[key] = value
  end
  local actor = aggro.world.spawn(kind, center, props)
  local place = room.near(actor, center)
  if not place then return actor:remove() end
  if place ~= center then actor:teleport(place) end
  local smoke = { style = "glow", color = "#e478ff", count = 20, size = 0.12, radius = 0.5 }
  aggro.fx.burst(place + vec3(0, actor.props.height / 2, 0), smoke)
  return actor
end

return waves
