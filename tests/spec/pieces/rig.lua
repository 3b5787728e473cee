-- A floor, a player, and listeners that note what the pieces send them.
local scene = require "spec.scene"

local rig = {}

rig.AWAY = vec3(-15, 0, -15)

local listener =
  aggro.actor("piece_listener", { movement = "none", solid = false, data = { got = {} } })

for _, name in ipairs({ "use", "open", "close" }) do
  listener.on[name] = function(self, event)
    table.insert(self.data.got, event.name)
    self.data.activator = event.activator
  end
end

function rig.listener(name, position)
  return aggro.world.spawn(listener.name, position or vec3(15, 0, 15), { name = name })
end

-- Gives the player, and a listener named "ear".
function rig.start(level)
  scene.floor(level)
  return aggro.world.spawn("base:player", rig.AWAY), rig.listener("ear")
end

-- One at the origin that tells "ear".
function rig.piece(name, props, position)
  props = props or {}
  if props.target == nil then props.target = "ear" end
  local piece = aggro.world.spawn("base:" .. name, position or vec3(0, 0, 0), props)
  aggro.sim.step(2)
  return piece
end

function rig.put(actor, position)
  actor:teleport(position or vec3(0, 0, 0))
  aggro.sim.step(4)
end

function rig.visit(actor, position)
  rig.put(actor, position)
  rig.put(actor, rig.AWAY)
end

function rig.send(actor, name, activator)
  actor:send(actor, name, { activator = activator })
  aggro.sim.step(4)
end

function rig.heard(ear)
  return table.concat(ear.data.got, " ")
end

function rig.messages()
  local texts = {}
  for i, sent in ipairs(aggro.sim.sent("message")) do
    texts[i] = sent.data.text
  end
  return texts
end

return rig
