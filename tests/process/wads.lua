-- Writes the bytes of WADs and palettes.
local wads = {}

local SIDE = 16

-- `colors` has three bytes by index. All others are black.
function wads.palette(colors)
  local parts = {}
  for index = 0, 255 do
    parts[index + 1] = string.char(table.unpack(colors[index] or { 0, 0, 0 }))
  end
  return table.concat(parts)
end

-- Its left half has the colour `left`, and its right half `right`.
local function texture(name, left, right, palette)
  local offsets, pictures, at = {}, {}, 40
  for level = 0, 3 do
    local side = math.floor(SIDE / 2 ^ level)
    local half = math.floor(side / 2)
    offsets[level + 1] = at
    pictures[level + 1] = (string.char(left):rep(half) .. string.char(right):rep(half)):rep(side)
    at = at + side * side
  end
  local head = string.pack("<c16 I4I4 I4I4I4I4", name, SIDE, SIDE, table.unpack(offsets))
  return head .. table.concat(pictures) .. (palette and string.pack("<I2", 256) .. palette or "")
end

-- Each texture is `{ name, left, right }`. With a `palette` it is a WAD3; `lump` is one for a WAD2.
function wads.file(textures, options)
  local palette, lumps, entries, at = options and options.palette, {}, {}, 12
  local function add(name, kind, bytes)
    table.insert(lumps, bytes)
    table.insert(entries, string.pack("<I4I4I4 BBxx c16", at, #bytes, #bytes, kind, 0, name))
    at = at + #bytes
  end
  for _, each in ipairs(textures) do
    add(each[1], palette and 0x43 or 0x44, texture(each[1], each[2], each[3] or each[2], palette))
  end
  if options and options.lump then add("PALETTE", 0x40, options.lump) end
  local head = string.pack("<c4I4I4", palette and "WAD3" or "WAD2", #entries, at)
  return head .. table.concat(lumps) .. table.concat(entries)
end

return wads
