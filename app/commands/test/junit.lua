-- The results of specs, as the JUnit XML that build servers read.
local markup = require "kernel.base.markup"

---@class kernel.Result
---@field file string
---@field title string within the file; empty for the file itself
---@field seconds number
---@field problem? string
---@field skipped? boolean

local junit = {}

---@param results kernel.Result[]
---@return string
local function totals(results)
  local failed, skipped, seconds = 0, 0, 0
  for _, result in ipairs(results) do
    failed, skipped = failed + (result.problem and 1 or 0), skipped + (result.skipped and 1 or 0)
    seconds = seconds + result.seconds
  end
  local format = 'tests="%d" failures="%d" errors="0" skipped="%d" time="%.3f"'
  return format:format(#results, failed, skipped, seconds)
end

---@param result kernel.Result
---@return string
local function test_case(result)
  local problem = result.problem and markup.escape(result.problem)
  return ('    <testcase classname="%s" name="%s" time="%.3f">%s</testcase>'):format(
    markup.escape(result.file),
    markup.escape(result.title ~= "" and result.title or result.file),
    result.seconds,
    problem and ('<failure message="%s">%s</failure>'):format(problem:match("[^\n]*"), problem)
      or result.skipped and "<skipped/>"
      or ""
  )
end

---@param results kernel.Result[] with each file's together
---@return string
function junit.document(results)
  local suites = {}
  for i, result in ipairs(results) do
    if i == 1 or result.file ~= results[i - 1].file then table.insert(suites, {}) end
    table.insert(suites[#suites], result)
  end
  local lines =
    { '<?xml version="1.0" encoding="UTF-8"?>', ("<testsuites %s>"):format(totals(results)) }
  for _, suite in ipairs(suites) do
    table.insert(
      lines,
      ('  <testsuite name="%s" %s>'):format(markup.escape(suite[1].file), totals(suite))
    )
    for _, result in ipairs(suite) do
      table.insert(lines, test_case(result))
    end
    table.insert(lines, "  </testsuite>")
  end
  return table.concat(lines, "\n") .. "\n</testsuites>\n"
end

return junit
