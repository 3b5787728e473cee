-- The parts of a duel's report that are tables, with a column for each version and skill.
local native = require "kernel.native"
local statistics = require "commands.duel.statistics"

---@class kernel.Section
---@field title string
---@field rows string[][] the first is the heading
---@field shares? table<integer, number[]> by row, what its figures are as bars

local tables = {}

---@param estimate? kernel.Estimate
---@param format string of a number
---@param unit string
---@param scale? number
---@return string
local function show(estimate, format, unit, scale)
  if not estimate then return "-" end
  scale = scale or 1
  local value = format:format(estimate.value * scale) .. unit
  if not estimate.low then return value end
  local low, high = format:format(estimate.low * scale), format:format(estimate.high * scale)
  return ("%s (%s to %s)"):format(value, low, high)
end

---@param sorted number[]
---@return string
local function show_times(sorted)
  local quantile = statistics.quantile
  return show(sorted[1] and {
    value = quantile(sorted, 0.5),
    low = quantile(sorted, 0.1),
    high = quantile(sorted, 0.9),
  }, "%.1f", " s")
end

---@param amounts number[]
---@return string
local function show_damage(amounts)
  local mean = statistics.mean(amounts)
  if mean and mean.low then mean.low = math.max(0, mean.low) end
  return show(mean, "%.1f", "")
end

---@param rows string[][]
---@param cells string[]
local function add_column(rows, cells)
  for i, cell in ipairs(cells) do
    table.insert(rows[i], cell)
  end
end

---@param all kernel.Series[]
---@return kernel.Section
local function results(all)
  local rows = {
    { "" },
    { "Win rate" },
    { "Won, lost, drawn" },
    { "Time to kill" },
    { "Time to die" },
    { "Damage dealt" },
    { "Damage taken" },
  }
  for _, series in ipairs(all) do
    add_column(rows, {
      series.label,
      show(series.wins, "%.1f", "%", 100),
      ("%d, %d, %d"):format(series.counts.win, series.counts.loss, series.counts.draw),
      show_times(series.kills),
      show_times(series.deaths),
      show_damage(series.dealt),
      show_damage(series.taken),
    })
  end
  return { title = "The bot's results", rows = rows }
end

---@param a kernel.Series
---@param b kernel.Series
---@return string[]
local function differences(a, b)
  local gained = 0
  local lost = 0
  local kills = {}
  local dealt = {}
  local taken = {}
  for _, before in ipairs(a.list) do
    local after = b.results[before.seed]
    if after then
      local won, wins = before.outcome == "win", after.outcome == "win"
      gained, lost = gained + (wins and not won and 1 or 0), lost + (won and not wins and 1 or 0)
      if won and wins then table.insert(kills, (after.ticks - before.ticks) / native.tick_rate) end
      table.insert(dealt, after.dealt - before.dealt)
      table.insert(taken, after.taken - before.taken)
    end
  end
  local rate = dealt[1] and statistics.paired_share(gained, lost, #dealt)
  return {
    a.skill,
    show(rate, "%+.1f", " points", 100),
    rate and (rate.low > 0 and "B is easier" or rate.high < 0 and "B is harder")
      or "no clear change",
    ("%d, %d of %d"):format(gained, lost, #dealt),
    show(statistics.mean(kills), "%+.1f", " s"),
    show(statistics.mean(dealt), "%+.1f", ""),
    show(statistics.mean(taken), "%+.1f", ""),
  }
end

---@param all kernel.Series[]
---@return kernel.Section?
local function comparison(all)
  local rows = {
    { "" },
    { "Win rate" },
    { "By that" },
    { "Won only in B, in A" },
    { "Time to kill" },
    { "Damage dealt" },
    { "Damage taken" },
  }
  for i = 2, #all do
    if all[i].skill == all[i - 1].skill then add_column(rows, differences(all[i - 1], all[i])) end
  end
  return rows[1][2] and { title = "B minus A, seed by seed", rows = rows }
end

---@param all kernel.Series[]
---@param name string a type's
---@param states table<string, true>
---@return kernel.Section
local function time_in_states(all, name, states)
  local rows, shares = { { "" } }, {}
  for state in native.pairs(states) do
    table.insert(rows, { state })
    shares[#rows] = {}
  end
  for _, series in ipairs(all) do
    local sums = series.states[name] or {}
    local total = 0
    local cells = { series.label }
    for _, sum in next, sums do
      total = total + sum.ticks
    end
    for i = 2, #rows do
      local sum = sums[rows[i][1]]
      local share = sum and sum.ticks / math.max(total, 1) or 0
      table.insert(shares[i], share)
      cells[i] = not sum and "-"
        or sum.entries == 0 and "never"
        or ("%.1f%%, %.1f s"):format(100 * share, sum.ticks / native.tick_rate / #series.list)
    end
    add_column(rows, cells)
  end
  return { title = "Time in each state of " .. name .. ", a fight", rows = rows, shares = shares }
end

---@param all kernel.Series[]
---@return kernel.Section[]
function tables.of(all)
  local sections, states = { results(all), (comparison(all)) }, {}
  for _, series in ipairs(all) do
    for name, sums in next, series.states do
      states[name] = states[name] or {}
      for state in next, sums do
        states[name][state] = true
      end
    end
  end
  for name, own in native.pairs(states) do
    table.insert(sections, time_in_states(all, name, own))
  end
  return sections
end

return tables
