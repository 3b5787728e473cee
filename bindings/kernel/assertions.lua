-- The `assert` of specs, in busted's manner: `assert.equal(expected, actual)`, with words such as
-- `is`, `are` and `has` for reading, and `not` or `no` to turn it round.
local check = require "kernel.check"
local native = require "kernel.native"
local plain = require "kernel.plain"

local FILLERS = { is = true, are = true, has = true, was = true, does = true }
local NEGATIONS = { ["not"] = true, no = true }

---@param value any
---@param depth? integer
---@return string
local function show(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" or depth == 3 then return native.tostring(value) end
  local parts = {}
  for key, item in native.pairs(value) do
    local label = key == #parts + 1 and "" or native.tostring(key) .. " = "
    table.insert(parts, #parts == 24 and "..." or label .. show(item, (depth or 0) + 1))
    if #parts > 24 then break end
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

-- Each gives whether it holds, what was wanted, what there was, and the caller's own message.
---@type table<string, fun(...: any): any, string, any, any>
local tests = {}

function tests.equal(expected, actual, note)
  return expected == actual, show(expected), actual, note
end

function tests.same(expected, actual, note)
  return plain.same(expected, actual), show(expected), actual, note
end

function tests.near(expected, actual, tolerance, note)
  check.amount("assert.near", 3, "tolerance", tolerance)
  local kind, apart = native.kind(expected), math.huge
  if kind == native.kind(actual) then
    apart = kind == "vec3" and (expected - actual):length() or math.abs(expected - actual)
  end
  return apart <= tolerance, ("within %s of %s"):format(tolerance, expected), actual, note
end

function tests.matches(pattern, actual, start, is_plain, note)
  if type(start) == "string" then
    start, note = nil, start
  end
  return type(actual) == "string" and actual:find(pattern, start, is_plain),
    "text with " .. show(pattern),
    actual,
    note
end

function tests.truthy(actual, note)
  return actual, "a true value", actual, note
end

function tests.falsy(actual, note)
  return not actual, "nil or false", actual, note
end

for word, expected in next, { ["true"] = true, ["false"] = false } do
  tests[word] = function(actual, note)
    return actual == expected, word, actual, note
  end
end

for kind in ("nil boolean number string table function userdata thread"):gmatch("%S+") do
  tests[kind] = function(actual, note)
    return type(actual) == kind, kind == "nil" and kind or "a " .. kind, actual, note
  end
end

function tests.error(body, expected, note)
  check.argument("assert.error", 1, "body", body, "function")
  local ok, problem = pcall(body)
  if ok or expected == nil then return not ok, "an error", problem, note end
  local bare = type(problem) == "string" and problem:gsub("^.-:%d+: ", "", 1)
  return bare == expected or plain.same(expected, problem),
    "the error " .. show(expected),
    problem,
    note
end

function tests.error_matches(body, pattern, ...)
  check.argument("assert.error_matches", 1, "body", body, "function")
  local ok, problem = pcall(body)
  return tests.matches(pattern, not ok and native.tostring(problem) or nil, ...)
end

tests.equals, tests.match, tests.errors, tests.error_match =
  tests.equal, tests.matches, tests.error, tests.error_matches

---@param test function
---@param negated boolean
---@return function
local function assertion(test, negated)
  return native.wrap("assert", function(...)
    local holds, wanted, actual, note = test(...)
    if (not holds) == negated then return ... end
    check.fail(
      "%sexpected %s%s, got %s",
      note and native.tostring(note) .. ": " or "",
      negated and "anything but " or "",
      wanted,
      show(actual)
    )
  end)
end

---@param negated boolean
---@return table
local function chain(negated)
  return setmetatable({}, {
    __call = native.wrap("assert", function(_, ...)
      local value, message = ...
      if value then return ... end
      error(
        type(message) == "table" and message
          or check.at(check.where(), native.tostring(message or "assertion failed!")),
        0
      )
    end),
    __index = function(_, key)
      local flipped, rest = negated, native.tostring(key):lower()
      while not tests[rest] do
        local word, after = rest:match("^(%a+)_?(.*)$")
        if not (FILLERS[word] or NEGATIONS[word]) then
          check.fail("assert has no %s", check.unknown(rest, tests))
        end
        flipped, rest = flipped ~= (NEGATIONS[word] == true), after
        if rest == "" then return chain(flipped) end
      end
      return assertion(tests[rest], flipped)
    end,
  })
end

return chain(false)
