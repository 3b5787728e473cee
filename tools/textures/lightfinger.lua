-- Writes the textures of examples/lightfinger's map: lightfinger.lua FOLDER
local SIZE = 64

---@param x number
---@param y number
---@return number # from 0 to 1, and always the same for one cell
local function chance(x, y)
  local seed = math.floor(x) * 7919 + math.floor(y) * 104729 + 17
  for _ = 1, 3 do
    seed = (seed * seed + 12345) % 1000003
  end
  return seed / 1000003
end

---Courses of blocks, each a shade of its own, with a lit upper edge and dark joints.
---@param width integer
---@param height integer
---@param shift integer of every other course
---@return fun(x: integer, y: integer): number
local function blocks(width, height, shift)
  return function(x, y)
    local row = math.floor(y / height)
    x = (x + row % 2 * shift) % SIZE
    if x % width == 0 or y % height == 0 then return 0.55 end
    local edge = y % height == 1 and 0.12 or 0
    return 0.8 + 0.2 * chance(x / width, row) + 0.06 * chance(x / 2, y / 2) + edge
  end
end

---@param x integer
---@param y integer
---@return number
local function planks(x, y)
  if x % 8 == 0 then return 0.5 end
  return 0.75 + 0.2 * chance(x / 8, 0) + 0.12 * chance(x, (y + x * 5) % SIZE / 16)
end

---@param x integer
---@param y integer
---@return number
local function plates(x, y)
  if x % 16 == 0 or y % 16 == 0 then return 0.55 end
  local is_rivet = x % 16 % 10 == 3 and y % 16 % 10 == 3
  return is_rivet and 1.3 or 0.85 + 0.1 * chance(x / 4, y / 4)
end

local TEXTURES = {
  brick = { 176, 140, 124, shade = blocks(16, 8, 8) },
  stone = { 168, 168, 180, shade = blocks(32, 16, 16) },
  flags = { 146, 150, 160, shade = blocks(32, 32, 16) },
  planks = { 160, 116, 72, shade = planks },
  iron = { 116, 132, 150, shade = plates },
}

local folder = assert(arg[1], "usage: lightfinger.lua FOLDER")
for name, texture in pairs(TEXTURES) do
  -- A TGA of 24 bits, with its first row at the top.
  local bytes = { string.pack("<BBBxxxxxI2I2I2I2BB", 0, 0, 2, 0, 0, SIZE, SIZE, 24, 32) }
  for pixel = 0, SIZE * SIZE - 1 do
    local shade = texture.shade(pixel % SIZE, math.floor(pixel / SIZE))
    for channel = 3, 1, -1 do
      table.insert(bytes, string.char(math.min(math.floor(texture[channel] * shade), 255)))
    end
  end
  local file = assert(io.open(("%s/%s.tga"):format(folder, name), "wb"))
  assert(file:write(table.concat(bytes)))
  assert(file:close())
end
