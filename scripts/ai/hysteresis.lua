-- A threshold with two edges, so that a value that hovers near one cannot make a choice flicker.
local hysteresis = {}

---True below `low`, false above `high`, and as it was in between.
---@param was boolean? the last answer
---@param value number
---@param low number
---@param high number
---@return boolean
function hysteresis.below(was, value, low, high)
  if was then return value <= high end
  return value < low
end

return hysteresis
