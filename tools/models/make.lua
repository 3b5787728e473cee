-- Writes the base game's models: lua5.4 tools/models/make.lua FOLDER [NAME...].
package.path = arg[0]:gsub("make%.lua$", "?.lua") .. ";" .. package.path
local glb = require "glb"
local model = require "model"

-- Each gives a table of builders by name. Those under pieces/ and scenery/ go to a folder of that name.
local FAMILIES = {
  "characters.brute",
  "characters.chicken",
  "characters.knight",
  "characters.player",
  "characters.robot",
  "characters.scorpion",
  "characters.soldier",
  "characters.stalker",
  "characters.troll",
  "characters.wolf",
  "pieces.controls",
  "pieces.items",
  "pieces.markers",
  "pieces.slabs",
  "scenery.buildings",
  "scenery.fittings",
  "scenery.land",
  "scenery.plants",
  "things",
  "weapons",
}

local wanted = {}
for i = 2, #arg do
  wanted[arg[i]] = true
end

for _, family in ipairs(FAMILIES) do
  local folder = arg[1] .. "/" .. (family:match("^pieces") or family:match("^scenery") or "")
  for name, build in pairs((require(family))) do
    if wanted[name] or not arg[2] then
      local m = model.new()
      build(m)
      local bytes = glb.bytes(m)
      local file = assert(io.open(("%s/%s.glb"):format(folder, name), "wb"))
      assert(file:write(bytes))
      assert(file:close())
    end
  end
end
