-- Estimates with their 95% intervals.
local statistics = {}

local Z = 1.959964
local SMALL_T = { 12.706, 4.303, 3.182, 2.776 } -- by degrees of freedom

---@class kernel.Estimate
---@field value number
---@field low? number absent if there is too little to tell
---@field high? number

---Wilson's score interval, which holds near 0 and 1 too.
---@param count integer
---@param total integer
---@return kernel.Estimate
function statistics.share(count, total)
  local middle = (count + Z ^ 2 / 2) / (total + Z ^ 2)
  local half = Z * math.sqrt(count * (total - count) / total + Z ^ 2 / 4) / (total + Z ^ 2)
  return {
    value = count / total,
    low = math.max(0, middle - half),
    high = math.min(1, middle + half),
  }
end

---The change in a share between pairs. This is Agresti and Min's interval: Wald's, with a half added
---to each of the four kinds of pair.
---@param gained integer pairs that went from no to yes
---@param lost integer
---@param total integer
---@return kernel.Estimate
function statistics.paired_share(gained, lost, total)
  local size, net = total + 2, gained - lost
  local half = Z * math.sqrt(gained + lost + 1 - net ^ 2 / size) / size
  return {
    value = net / total,
    low = math.max(-1, net / size - half),
    high = math.min(1, net / size + half),
  }
end

---With Student's interval.
---@param values number[]
---@return kernel.Estimate?
function statistics.mean(values)
  local count = #values
  local sum = 0
  local squares = 0
  for _, value in ipairs(values) do
    sum = sum + value
  end
  if count < 2 then return values[1] and { value = sum } end
  local mean, freedom = sum / count, count - 1
  for _, value in ipairs(values) do
    squares = squares + (value - mean) ^ 2
  end
  local t = SMALL_T[freedom] -- or else the start of its series, which is then within 0.5%
    or Z + (Z ^ 3 + Z) / (4 * freedom) + (5 * Z ^ 5 + 16 * Z ^ 3 + 3 * Z) / (96 * freedom ^ 2)
  local half = t * math.sqrt(squares / freedom / count)
  return { value = mean, low = mean - half, high = mean + half }
end

---@param sorted number[] not empty
---@param share number
---@return number
function statistics.quantile(sorted, share)
  local place = 1 + (#sorted - 1) * share
  local below, above = sorted[math.floor(place)], sorted[math.ceil(place)]
  return below + (above - below) * (place % 1)
end

return statistics
