-- A black level for the specs of light.
local scene = require "spec.scene"

local night = {}

-- A floor with the boxes in `level` on it, lit only by its `lights` unless it says otherwise.
function night.load(level)
  level = level or {}
  aggro.world.load({
    boxes = table.move(level, 1, #level, 2, { scene.box(-30, -1, -30, 30, 0, 30) }),
    lights = level.lights,
    sun = level.sun,
    sunlight = level.sunlight or "#000000",
    ambient = level.ambient or "#000000",
  })
end

return night
