-- Keeps feet from sliding, by playing a gait as fast as the actor really goes.
--
-- Props: `clip_speeds`, the metres a second for which each gait's clip was made, such as
-- { walk = 1.5 }. If the model also has "walk_45", "walk_90" and so on to "walk_315", each plays
-- while the actor travels that many degrees to the left of its facing. For a clip from `animations`
-- the speed is that in its own file, and is measured from its feet if it is not given.
local stride = {}

local STILL = 0.05 -- metres a second
local CLOSE = 0.02 -- a change of speed by less than this share is not followed
local LEEWAY = 30 -- degrees; more than half of 45, so that it does not flicker between two clips
local INTERVAL = 5 -- ticks between looks at its velocity, which would be dear in a crowd on each
local FASTEST = 8 -- times the clip's own speed

---@param self aggro.Actor
---@param gait table as `stride.play` keeps it
---@param velocity vec3
local function steer(self, gait, velocity)
  local heading = velocity:yaw() - self:forward():yaw()
  if gait.heading and math.abs((heading - gait.heading + 180) % 360 - 180) < LEEWAY then return end
  gait.heading = math.floor(heading / 45 + 0.5) % 8 * 45
  local turned = gait.name .. "_" .. gait.heading
  gait.clip = self:has_clip(turned) and turned or gait.name
end

---@param self aggro.Actor
---@param gait table as `stride.play` keeps it
local function match(self, gait)
  local velocity, clip = self:velocity():flat(), gait.clip
  local speed = velocity:length()
  if speed > STILL then steer(self, gait, velocity) end
  gait.wait = INTERVAL
  if gait.speed and gait.clip == clip and math.abs(speed - gait.speed) <= speed * CLOSE then
    return
  end
  gait.speed = speed
  self:play(gait.clip, { speed = math.min(speed / gait.made_for, FASTEST), layer = gait.layer })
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
function stride.play(self, clip, layer)
  local props = self.props
  local listed = props.clip_speeds and props.clip_speeds[clip]
  local made_for, gait = listed and listed * props.scale, listed and self.data.stride
  local is_own = gait and gait.name == clip and gait.made_for == made_for
  if not is_own and props.animations then
    made_for = borrowed_speed(self, clip, listed) or made_for
  end
  if not made_for then return self:play(clip, layer and { layer = layer }) end
  gait = gait or self.data.stride
  local same = gait and gait.name == clip and gait.layer == layer and gait.made_for == made_for
  if same and self:animation(layer ~= nil) == gait.clip then
    gait.wait = gait.wait - 1
    if gait.wait > 0 then return end
  else
    gait = { name = clip, clip = clip, layer = layer, made_for = made_for }
    self.data.stride = gait
  end
  match(self, gait)
end

---An `update` for a state that starts a gait once, and then waits.
---@param self aggro.Actor
function stride.update(self)
  local gait = self.data.stride
  if not gait then return end
  gait.wait = gait.wait - 1
  if gait.wait > 0 then return end
  if self:animation(gait.layer ~= nil) == gait.clip then return match(self, gait) end
  self.data.stride = nil
end

return stride
