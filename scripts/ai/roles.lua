-- Which clip plays a role, such as "walk" or "attack".
--
-- Props: `clips`, such as { walk = "Walk" }. For an actor with `animations`, a role that `clips`
-- leaves out is played by the clip of the role's own name, as the base game's models name theirs.
local roles = {}

local OTHER_NAMES = { backoff = "backpedal", dodge = "backpedal" }
local ENDINGS = { glb = true, gltf = true, fbx = true, vrm = true }

---A mod may keep data of its own in `animations`.
---@param animations any
---@return boolean
local function names_files(animations)
  local first = type(animations) == "table" and animations[1]
  return type(first) == "string" and ENDINGS[first:lower():match("%.(%a+)$")] == true
end

---@param self aggro.Actor
---@param role? string
---@return string?
function roles.clip(self, role)
  local props = self.props
  local clip = props.clips and props.clips[role]
  if clip or not (role and props.animations) then return clip end
  if not names_files(props.animations) then return nil end
  local other = OTHER_NAMES[role]
  if other and self:has_clip(other) then return other end
  return self:has_clip(role) and role or nil
end

return roles
