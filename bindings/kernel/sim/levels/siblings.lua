-- The levels beside a map that its entities name with their `map` key. A mod's scripts cannot name a
-- file that is outside every mod, so such a map's siblings get names here.
local external = require "kernel.external.external"

local siblings = {}

local PREFIX = "beside:"
local outside = {} ---@type table<string, string> paths, by name

---@param folder string
---@param stem string
---@return string? # as `aggro.world.load` takes it
local function name_of(folder, stem)
  for _, ending in ipairs({ ".lua", ".map" }) do
    local path = folder .. stem .. ending
    if external.kind(path) == "file" then
      local mod, rest = path:match("^([^/]+)/assets/(.*)")
      if mod then return mod .. ":" .. (rest:match("^levels/(.*)%.") or rest) end
      if ending == ".map" then
        outside[PREFIX .. stem] = path
        return PREFIX .. stem
      end
    end
  end
end

---@param path string a map's
---@param entities kernel.Entity[]
---@return table<string, string> # the name of each that is there, by its key's value
function siblings.find(path, entities)
  local found = {}
  for _, entity in ipairs(entities) do
    local stem = entity.keys.map
    if type(stem) == "string" and stem:find("^[%w_-]+$") then
      found[stem] = name_of(path:match("^(.*/)") or "", stem)
    end
  end
  return found
end

---Turns a request for such a name into one for its file, which is then played as that map was.
---@param request kernel.Request
function siblings.resolve(request)
  local path = outside[request.source]
  if not path then return end
  request.name = request.source --[[@as string]]
  request.source = path
  request.any_path = true
  request.for_play = true
end

return siblings
