-- Prints docs/api.md: api.lua FOLDER, where the folder holds the annotations.
local annotations = dofile((arg[0]:gsub("api%.lua$", "annotations.lua")))

local INTRODUCTION = [[
# API reference

Every function and built-in prop. [Scripting](scripting.md) explains how they fit together.
`make docs` generates this page from [`bindings/types/`](../bindings/types), which editors also read.

Each function is marked with the side that can call it: the **simulation**, the **view** (the files
in `scripts/view/`), or **both**.

Units are metres, seconds and degrees. A `?` marks what may be nil, and a value at the end of a
description is the default.
]]
local TYPES = "Types"
local SIDES = { simulation = "Simulation only", view = "View only", both = "Both sides" }
local CLASSES = { ["aggro.Actor"] = "Actor", vec3 = "Vec3" } -- those with methods

---@param text string
---@return string
local function cell(text)
  return (text:gsub("|", "\\|"))
end

---@param entry docs.Entry
---@return string
local function section_of(entry)
  if entry.kind == "module" then return entry.name end
  return CLASSES[entry.name] or entry.kind == "function" and entry.name:match("^(.*)[.:]") or TYPES
end

---@param lines string[]
---@param entry docs.Entry
local function add_fields(lines, entry)
  if entry.fields[1] then table.insert(lines, "| Field | Type | |\n|---|---|---|") end
  for i, field in ipairs(entry.fields) do
    local row = ("| `%s` | `%s` | %s |"):format(field.name, cell(field.type), cell(field.text))
    table.insert(lines, row .. (i == #entry.fields and "\n" or ""))
  end
end

---@param lines string[]
---@param entry docs.Entry
local function add_parts(lines, entry)
  local count = #lines
  local function add(label, part)
    local text = part.text ~= "" and ": " .. part.text or ""
    table.insert(lines, ("- %s `%s`%s"):format(label, part.type, text))
  end
  for _, param in ipairs(entry.params) do
    add(("**%s**"):format(param.name), param)
  end
  for i, result in ipairs(entry.results) do
    add(i == 1 and "Returns" or "And", result)
  end
  for _, other in ipairs(entry.others) do
    add(entry.kind == "function" and "Or" or "Operator", { type = other, text = "" })
  end
  if #lines > count then table.insert(lines, "") end
end

---@param entry docs.Entry
---@return string
local function describe(entry)
  local lines = {}
  if entry.kind == "function" then
    lines[1] = ("### `%s(%s)`\n"):format(entry.name:gsub("^%u", string.lower), entry.signature)
    lines[2] = ("*%s.*\n"):format(assert(SIDES[entry.side], entry.name .. " needs a valid @side"))
  elseif section_of(entry) == TYPES then
    lines[1] = ("### `%s`\n"):format(entry.name)
    local lead = entry.kind == "alias" and "`%s`\n" or "All of `%s`, and more.\n"
    if entry.signature ~= "" then table.insert(lines, lead:format(entry.signature)) end
  end
  if entry.text ~= "" then table.insert(lines, entry.text .. "\n") end
  add_fields(lines, entry)
  add_parts(lines, entry)
  return table.concat(lines, "\n")
end

local sections, titles = { [TYPES] = {} }, {}
for _, entry in ipairs(annotations.read(assert(arg[1], "usage: api.lua FOLDER"))) do
  local title, text = section_of(entry), describe(entry)
  if not sections[title] then table.insert(titles, title) end
  sections[title] = sections[title] or {}
  if text ~= "" then table.insert(sections[title], text) end
end
table.sort(titles, function(a, b)
  return a:lower() < b:lower()
end)
table.insert(titles, TYPES)

local links, parts = {}, {}
for i, title in ipairs(titles) do
  links[i] = ("- [%s](#%s)\n"):format(title, (title:lower():gsub("%.", "")))
  parts[i] = ("## %s\n\n%s"):format(title, table.concat(sections[title], "\n"))
end
io.write(INTRODUCTION, "\n", table.concat(links), "\n", table.concat(parts, "\n"))
