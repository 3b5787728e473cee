-- The first step of aggro pack: whether a folder or zip holds a game, or only a mod.
local manifests = require "kernel.mods.manifests"
local mods = require "kernel.mods.mods"

local kind = {}

---@param request kernel.ToolRequest
---@return boolean
function kind.run(request)
  local path = request.operands[1]
  if path == mods.game.folder then return true end
  local manifest = manifests.read(path)
  return manifest.level ~= nil or manifest.levels ~= nil or manifest.standalone == true
end

return kind
