---@meta

---An immutable vector. Y is up.
---@class vec3
---@field x number
---@field y number
---@field z number
---@operator add(vec3): vec3
---@operator sub(vec3): vec3
---@operator mul(number|vec3): vec3
---@operator div(number|vec3): vec3
---@operator unm: vec3
local Vec3 = {}

---@side both
---@return number
function Vec3:length() end

---Zero stays zero.
---@side both
---@return vec3
function Vec3:normalized() end

---With `y` at 0.
---@side both
---@return vec3
function Vec3:flat() end

---Rotated about Y. 90 takes +Z to +X.
---@side both
---@param yaw number degrees
---@return vec3
function Vec3:rotated(yaw) end

---The yaw of this direction, from -180 to 180.
---@side both
---@return number
function Vec3:yaw() end

---@side both
---@param other vec3
---@return number
function Vec3:dot(other) end

---@side both
---@param other vec3
---@return vec3
function Vec3:cross(other) end

---@side both
---@param x number
---@param y number
---@param z number
---@return vec3
---@overload fun(): vec3
function vec3(x, y, z) end
