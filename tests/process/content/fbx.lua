-- Writes FBX files, as text or binary. An element is `{ name, value..., children = { ... } }`.
-- A value is a string, an integer, a float, or what one of the first three functions gives.
local fbx = {}

local FORMATS = { d = "d", f = "f", i = "i4", l = "i8" }
local LEAST_COMPRESSED = 4096

function fbx.id(number)
  return { id = number }
end

function fbx.raw(bytes)
  return { raw = bytes }
end

-- `kind` is a key of FORMATS.
function fbx.array(kind, numbers)
  return { kind = kind, numbers = numbers }
end

local function through(command, bytes)
  local path = os.tmpname()
  assert(io.open(path, "wb")):write(bytes):close()
  local pipe = assert(io.popen(command .. " <" .. path))
  local output = pipe:read("a")
  pipe:close()
  os.remove(path)
  return output
end

-- gzip's stream, in zlib's wrapping.
local function compressed(bytes)
  local low, high = 1, 0
  for i = 1, #bytes do
    low = (low + bytes:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return "\120\156" .. through("gzip -n", bytes):sub(11, -9) .. (">I2I2"):pack(high, low)
end

local function binary_value(value)
  if type(value) == "string" then return "S" .. ("<s4"):pack(value) end
  if math.type(value) == "integer" then return "I" .. ("<i4"):pack(value) end
  if math.type(value) == "float" then return "D" .. ("<d"):pack(value) end
  if value.id then return "L" .. ("<i8"):pack(value.id) end
  if value.raw then return "R" .. ("<s4"):pack(value.raw) end
  local parts, format = {}, "<" .. FORMATS[value.kind]
  for i, number in ipairs(value.numbers) do
    parts[i] = format:pack(number)
  end
  local bytes = table.concat(parts)
  local squeeze = #bytes >= LEAST_COMPRESSED
  return value.kind
    .. ("<I4I4s4"):pack(#parts, squeeze and 1 or 0, squeeze and compressed(bytes) or bytes)
end

-- `at` is where in the file they start.
local function binary_list(elements, at, word)
  local header, parts = "<" .. word:rep(3) .. "s1", {}
  for i, element in ipairs(elements) do
    local values = {}
    for k = 2, #element do
      values[k - 1] = binary_value(element[k])
    end
    local body = table.concat(values)
    at = at + #header:pack(0, 0, 0, element[1]) + #body
    local inner = element.children and binary_list(element.children, at, word) or ""
    at = at + #inner
    parts[i] = header:pack(at, #values, #body, element[1]) .. body .. inner
  end
  return table.concat(parts) .. header:pack(0, 0, 0, "")
end

-- From version 7500 on, its offsets are wider.
function fbx.binary(elements, version)
  version = version or 7400
  local header = "Kaydara FBX Binary  \0\26\0" .. ("<I4"):pack(version)
  return header .. binary_list(elements, #header, version >= 7500 and "I8" or "I4")
end

local function text_value(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) == "number" or value.id then return tostring(tonumber(value) or value.id) end
  if value.raw then return ',\n"' .. through("base64 -w 0", value.raw) .. '"' end
  return ("*%d {\na: %s\n}"):format(#value.numbers, table.concat(value.numbers, ","))
end

function fbx.text(elements)
  local lines = {}
  for i, element in ipairs(elements) do
    local values = {}
    for k = 2, #element do
      values[k - 1] = text_value(element[k])
    end
    local inner = element.children and " {\n" .. fbx.text(element.children) .. "}" or ""
    lines[i] = ("%s: %s%s\n"):format(element[1], table.concat(values, ", "), inner)
  end
  return table.concat(lines)
end

return fbx
