-- Adds to a mod's `aggro` the parts that have modules of their own.
local PARTS = {
  simulation = {
    "kernel.api.picture",
    "kernel.api.frontend",
    "kernel.api.sounds",
    "kernel.debug.actor_debug",
  },
  view = {
    "kernel.api.picture",
    "kernel.api.frontend",
    "kernel.api.audio",
    "kernel.view.inspector",
    "kernel.view.slots",
    "kernel.view.timeline",
  },
}

---@param side "simulation"|"view"
---@param api table
---@param mod kernel.Mod
---@return table api
return function(side, api, mod)
  for _, name in ipairs(PARTS[side]) do
    local add = require(name)["add_to_" .. side]
    if add then add(api, mod) end
  end
  return api
end
