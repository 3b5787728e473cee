-- Reads an entity's keys as Quake does.
local keys = {}

---A key that is 0, or is not a number, has its default.
---@param entity kernel.Entity
---@param key string
---@param default number
---@return number
function keys.number(entity, key, default)
  local value = entity.keys[key]
  return type(value) == "number" and value ~= 0 and value or default
end

---@param entity kernel.Entity
---@param key string
---@return number? # nil unless it is above 0
function keys.positive(entity, key)
  local value = keys.number(entity, key, 0)
  return value > 0 and value or nil
end

---@param entity kernel.Entity
---@param bit integer
---@return boolean
function keys.flag(entity, bit)
  return math.floor(keys.number(entity, "spawnflags", 0) / bit) % 2 == 1
end

---@param entity kernel.Entity
---@return string?
function keys.message(entity)
  local message = entity.keys.message
  return message and (tostring(message):gsub("\\n", "\n")) or nil
end

---Seconds, or forever for a `wait` below 0.
---@param entity kernel.Entity
---@param default number
---@return number
function keys.wait(entity, default)
  local wait = keys.number(entity, "wait", default)
  return wait < 0 and math.huge or wait
end

return keys
