-- Keeps feet from sliding, by playing a gait as fast as the actor really goes.
--
-- Props: `clip_speeds`, the metres a second for which each gait's clip was made, such as
-- { walk = 1.5 }. If the model also has "walk_45", "walk_90" and so on to "walk_315", each plays
-- while the actor travels that many degrees to the left of its facing. For a clip from `animations`
-- the speed is that in its own file, and is measured from its feet if it is not given.
local stride = {}

local LEEWAY = 30 -- degrees; more than half of 45, so that it does not flicker between two clips

---In `self.data.stride`.
---@class ai.Gait
---@field name string
---@field clip string that, or its version for the heading
---@field layer? string
---@field pace number
---@field heading? integer nil if the model has no version for another heading

local VEERING = {} ---@type table<integer, aggro.Wake> what ends a doze at each heading
local SUFFIXES = {} ---@type table<integer, string>
for heading = 0, 315, 45 do
  VEERING[heading] = { heading = heading, leeway = LEEWAY }
  SUFFIXES[heading] = "_" .. heading
end

---@param self aggro.Actor
---@param clip string
---@return boolean
local function has_headings(self, clip)
  for heading = 0, 315, 45 do
    if self:has_clip(clip .. SUFFIXES[heading]) then return true end
  end
  return false
end

---@param self aggro.Actor
---@param gait ai.Gait
---@return boolean # whether it needs another clip
local function steer(self, gait)
  local heading, clip = gait.heading and self:heading(), gait.clip
  if not heading or math.abs((heading - gait.heading + 180) % 360 - 180) < LEEWAY then
    return false
  end
  gait.heading = math.floor(heading / 45 + 0.5) % 8 * 45
  local turned = gait.name .. SUFFIXES[gait.heading]
  gait.clip = self:has_clip(turned) and turned or gait.name
  return gait.clip ~= clip
end

---@param self aggro.Actor
---@param gait ai.Gait
local function play(self, gait)
  self:play(gait.clip, { pace = gait.pace, layer = gait.layer })
end

---@param self aggro.Actor
---@param clip string
---@param listed? number its speed in its own file
---@return number? # nil for a clip that is not from `animations`, or is no gait
local function borrowed_speed(self, clip, listed)
  local measured, stretch = self:clip_stride(clip)
  if stretch and listed then return listed * stretch end
  return measured ~= 0 and measured or nil
end

---Loops a clip, at the actor's pace if it is among the `clip_speeds`. Repeat it every tick, or
---leave that to `stride.update`.
---@param self aggro.Actor
---@param clip string
---@param layer? string as for `self:play`
---@return aggro.Wake? # what would call for another clip
function stride.play(self, clip, layer)
  local props = self.props
  local listed = props.clip_speeds and props.clip_speeds[clip]
  local pace, gait = listed and listed * props.scale, self.data.stride
  local is_own = gait and gait.name == clip and gait.pace == pace
  if not is_own and props.animations then pace = borrowed_speed(self, clip, listed) or pace end
  if not pace then return self:play(clip, layer and { layer = layer }) end
  local same = gait and gait.name == clip and gait.layer == layer and gait.pace == pace
  if not (same and self:animation(layer ~= nil) == gait.clip) then
    gait = { name = clip, clip = clip, layer = layer, pace = pace }
    gait.heading = has_headings(self, clip) and 0 or nil
    self.data.stride = gait
    steer(self, gait)
    play(self, gait)
  elseif steer(self, gait) then
    play(self, gait)
  end
  return VEERING[gait.heading]
end

---An `update` for a state that starts a gait once, and then waits.
---@param self aggro.Actor
function stride.update(self)
  local gait = self.data.stride
  if not (gait and gait.pace and self:animation(gait.layer ~= nil) == gait.clip) then
    self.data.stride = nil
    return self:doze(stride.update)
  end
  if steer(self, gait) then play(self, gait) end
  return self:doze(stride.update, VEERING[gait.heading])
end

return stride
