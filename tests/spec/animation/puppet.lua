-- A small rig that is no humanoid. Its root bone rests turned, as in a file from Blender, and its
-- body is 1 m up, with a head, an arm of two bones and a tail of three. Each clip takes a second:
--   lunge    the root waits 0.25 s, is 1.5 m ahead and 0.5 m up at 0.5 s, and lands 2 m ahead
--   veer     the root goes 2 m ahead at an even speed, and turns 90 degrees to the left
--   stumble  the body, and not the root, goes 1 m back and 0.5 m down, and turns 60 to the right
--   jab      the body sways 5 cm ahead and twists by 30 degrees, and comes back
local scene = require "spec.scene"

local puppet = {}

function puppet.spawn(props, position)
  props = props or {}
  props.model = "spec/fixtures/puppet.gltf"
  props.markers = { lunge = { crouch = 0.1, hit = 0.5 }, jab = { hit = 0.5 } }
  return scene.actor(position or vec3(), props)
end

-- In degrees, between two directions.
function puppet.angle(a, b)
  return math.deg(math.atan(a:cross(b):length(), a:dot(b)))
end

-- Steps, and gives the most by which what `read` gives, a vec3, has moved in one tick.
function puppet.largest_step(ticks, read)
  local last, largest = read(), 0
  for _ = 1, ticks do
    aggro.sim.step()
    local now = read()
    largest, last = math.max(largest, (now - last):length()), now
  end
  return largest
end

return puppet
