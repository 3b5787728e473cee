-- The plots of a duel's page, as SVG. Each series has a row, and all share one axis. No text in them
-- is a mod's.
local plots = {}

local WIDTH = 480
local LEFT = 78
local RIGHT = 462
local AXIS = 22
local BINS_A_STEP = 5

---@param all kernel.Series[]
---@param axis { most: number, step: number, unit: string }
---@param draw fun(series: kernel.Series, top: number, height: number): string
---@return string
local function frame(all, axis, draw)
  local row = math.max(34, 100 / #all)
  local bottom = #all * row
  local parts = { ('<svg viewBox="0 0 %d %.0f" role="img">'):format(WIDTH, bottom + AXIS) }
  local steps = math.floor(axis.most / axis.step + 0.5)
  for i = 0, steps do
    local x = LEFT + (RIGHT - LEFT) * i / steps
    table.insert(parts, ('<line x1="%.1f" x2="%.1f" y1="0" y2="%.1f"/>'):format(x, x, bottom))
    local label = '<text x="%.1f" y="%.1f" text-anchor="middle">%g%s</text>'
    table.insert(parts, label:format(x, bottom + 15, i * axis.step, axis.unit))
  end
  for i, series in ipairs(all) do
    local top = (i - 1) * row
    table.insert(parts, ('<text x="0" y="%.1f">%s</text>'):format(top + row / 2 + 4, series.label))
    table.insert(parts, draw(series, top + 4, row - 8))
  end
  return table.concat(parts, "\n") .. "\n</svg>"
end

---@param side string
---@param box number[] x, y, width and height
---@param tip string
---@return string
local function rectangle(side, box, tip)
  local shape = 'x="%.1f" y="%.1f" width="%.1f" height="%.1f"'
  return ('<rect class="%s" %s><title>%s</title></rect>'):format(
    side,
    shape:format(table.unpack(box)),
    tip
  )
end

---@param all kernel.Series[]
---@return string
function plots.win_rates(all)
  return frame(all, { most = 100, step = 25, unit = "%" }, function(series, top, height)
    local wins = series.wins
    local span = RIGHT - LEFT
    local middle = top + height / 2
    local tip = ("%d of %d"):format(series.counts.win, #series.list)
    local interval = '<line class="interval" x1="%.1f" x2="%.1f" y1="%.1f" y2="%.1f"/>'
    return rectangle(series.side, { LEFT, middle - 11, span * wins.value, 22 }, tip)
      .. interval:format(LEFT + span * wins.low, LEFT + span * wins.high, middle, middle)
  end)
end

---@param largest number
---@return { most: number, step: number, unit: string } # with round steps
local function axis_for(largest)
  largest = math.max(largest, 1)
  local power = 10 ^ math.floor(math.log(largest / 6, 10))
  local step = 10 * power
  for _, factor in ipairs({ 5, 2, 1 }) do
    if largest / (factor * power) <= 6 then step = factor * power end
  end
  return { most = math.ceil(largest / step) * step, step = step, unit = "" }
end

---Each row has its own height for a fight, so that its shape shows.
---@param all kernel.Series[]
---@param key "kills"|"deaths"|"taken"
---@return string
function plots.histograms(all, key)
  local largest = -1
  for _, series in ipairs(all) do
    largest = math.max(largest, series[key][#series[key]] or -1)
  end
  if largest < 0 then return "<p>No fight ended so.</p>" end
  local axis = axis_for(largest)
  local bins = math.floor(axis.most / axis.step + 0.5) * BINS_A_STEP
  local size, width = axis.most / bins, (RIGHT - LEFT) / bins
  return frame(all, axis, function(series, top, height)
    local counts = {}
    local tallest = 1
    local bars = {}
    for _, value in ipairs(series[key]) do
      local bin = math.min(math.floor(value / size), bins - 1)
      counts[bin] = (counts[bin] or 0) + 1
      tallest = math.max(tallest, counts[bin])
    end
    for bin = 0, bins - 1 do
      if counts[bin] then
        local tall = math.max(1, height * counts[bin] / tallest)
        local tip = ("%g to %g: %d of %d"):format(
          bin * size,
          (bin + 1) * size,
          counts[bin],
          #series[key]
        )
        table.insert(
          bars,
          rectangle(series.side, { LEFT + bin * width, top + height - tall, width - 1, tall }, tip)
        )
      end
    end
    return table.concat(bars)
  end)
end

---@param share number
---@param side string
---@return string # for a table's cell
function plots.bar(share, side)
  return ('<svg><rect class="%s" width="%.1f%%" height="5"/></svg>'):format(side, 100 * share)
end

return plots
