-- Guards and an intruder, for the specs here.
local scene = require "spec.scene"

local watch = { box = scene.box, until_state = scene.until_state }

aggro.actor("intruder", { team = "player", movement = "character", health = 1000 })

-- A floor of 40 m a side, by day or by night.
function watch.level(walls, night)
  local boxes =
    table.move(walls or {}, 1, #(walls or {}), 2, { scene.box(-20, -1, -20, 20, 0, 20) })
  local dark = night and "#000000" or nil
  aggro.world.load({ boxes = boxes, sunlight = dark, ambient = dark })
end

function watch.guard(position, props)
  return aggro.world.spawn("base:guard", position, props)
end

function watch.intruder(position, props)
  return aggro.world.spawn("intruder", position, props)
end

function watch.seconds(count)
  aggro.sim.step(math.floor(count * 60))
end

function watch.lines()
  local lines = {}
  for i, sent in ipairs(aggro.sim.sent("subtitle")) do
    lines[i] = sent.data.text
  end
  return lines
end

return watch
