-- Turns a function of a test into the text of a script, so that the linters see the Lua that tests
-- run. The test itself never calls the function.
--
-- The script is the function's body, and its line 1 is the body's first. The test's own locals that
-- it uses are copied in ahead of that: plain values, which add no line, and functions, which do.
-- Parameters are dropped, so they can stand for locals of the text that the script is joined to.
local source = {}

local function lines_of(func)
  local info, lines = debug.getinfo(func, "S"), {}
  for line in io.lines(info.source:sub(2)) do
    table.insert(lines, line)
  end
  return table.move(lines, info.linedefined, info.lastlinedefined, 1, {})
end

local function body_of(func)
  local lines = lines_of(func)
  assert(lines[2] or lines[1]:find("function%b() end"), "a script needs lines of its own")
  local margin, body = "^" .. (lines[2] or ""):match("^ *"), {}
  for i = 2, #lines - 1 do
    table.insert(body, lines[i]:gsub(margin, "") .. "\n")
  end
  return table.concat(body)
end

local literal

local function locals_of(func)
  local text = ""
  for i = 1, debug.getinfo(func, "u").nups do
    local name, value = debug.getupvalue(func, i)
    if name ~= "_ENV" then text = text .. ("local %s = %s; "):format(name, literal(value)) end
  end
  return text
end

function literal(value)
  if type(value) == "function" then
    local parameters = lines_of(value)[1]:match(".*function[%s%w_.]*(%b())")
    local maker = "(function() %sreturn function%s\n%send end)()"
    return maker:format(locals_of(value), parameters, body_of(value))
  elseif type(value) == "table" then
    local fields = {}
    for key, item in pairs(value) do
      table.insert(fields, ("[%s] = %s"):format(literal(key), literal(item)))
    end
    table.sort(fields)
    return "{ " .. table.concat(fields, ", ") .. " }"
  end
  return (("%q"):format(value):gsub("\\\n", "\\n"))
end

-- What is already text is given back as it is.
function source.text(script)
  if type(script) == "string" then return script end
  return locals_of(script) .. body_of(script)
end

-- For a script whose every fault should be on a known line. Comments must have lines of their own.
function source.one_line(script)
  local text = ("\n" .. source.text(script)):gsub("\n *%-%-[^\n]*", "")
  return (text:gsub("\n *", " "):gsub("^ ", ""))
end

-- Replaces the first `old`, which is plain text and must be there.
function source.replace(script, old, new)
  local text = source.text(script)
  local from, to = text:find(old, 1, true)
  assert(from, ("there is no %q in:\n%s"):format(old, text))
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

return source
