-- Platforms and riders for the specs.
local scene = require "spec.scene"

local decks = {}

-- 4 m a side, with its top at `top`.
function decks.platform(top, props)
  local all = { movement = "platform", box = vec3(4, 0.25, 4) }
  for key, value in pairs(props or {}) do
    all[key] = value
  end
  return scene.actor(top - vec3(0, all.box.y, 0), all)
end

decks.KINDS = {
  walker = { health = 10 },
  character = { movement = "character", health = 10 },
  crate = { movement = "body", box = vec3(0.6, 0.6, 0.6) },
}

function decks.rider(kind, position)
  return (scene.actor(position, decks.KINDS[kind]))
end

-- Two floors with a chasm of 12 m between them.
function decks.chasm()
  aggro.world.load({
    boxes = { scene.box(-16, -1, -8, -6, 0, 8), scene.box(6, -1, -8, 16, 0, 8) },
  })
end

function decks.near(expected, actual, within)
  local message = ("expected %s, got %s"):format(expected, actual)
  assert((expected - actual):length() <= within, message)
end

return decks
