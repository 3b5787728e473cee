-- Writes the base game's models: lua5.4 tools/models/make.lua FOLDER.
package.path = arg[0]:gsub("make%.lua$", "?.lua") .. ";" .. package.path
local glb = require "glb"
local model = require "model"

for _, family in ipairs({ "animals", "machines", "monsters", "people", "things" }) do
  for name, build in pairs((require(family))) do
    local m = model.new()
    build(m)
    local file = assert(io.open(("%s/%s.glb"):format(arg[1], name), "wb"))
    assert(file:write(glb.bytes(m)))
    assert(file:close())
  end
end
