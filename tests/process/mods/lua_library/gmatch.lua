-- Prints what string.gmatch gives in many cases. Plain Lua can run it too.
local TEXTS = { "", "a", "one  two", "^a^^ab", "k=v, key=(a(b))", "a\0b\0", "aXaXX" }
-- stylua: ignore
local PATTERNS = {
  "", "a", "aX", ".", ".-", "%a*", "%a+", "%s*", "a?", "^", "^a", "^*", "^-a", "a$", "$", "()", "()a*()",
  "(%w+)=(%w*)", "%b()", "%f[%w]", "%f[%w]%w+", "(.)%1", "[^\0]*", "\0", "[", "%", "(a", "%1",
}

local function matches(text, pattern, from)
  local found, iterator = {}, text:gmatch(pattern, from)
  repeat
    local results = table.pack(iterator())
    table.insert(found, ("%q"):format(table.concat(results, "|")) .. results.n)
  until results.n == 0
  return table.concat(found, " ") .. " " .. select("#", iterator())
end

for _, text in ipairs(TEXTS) do
  for _, pattern in ipairs(PATTERNS) do
    for _, from in ipairs({ 1, 0, 3, -2, -99, #text + 1, #text + 2, math.maxinteger }) do
      local ok, result = pcall(matches, text, pattern, from)
      print(ok and result or result:match("[^:]*$"))
    end
  end
end
print(matches("2024", "%d%d"), string.gmatch(1234, 23)())
