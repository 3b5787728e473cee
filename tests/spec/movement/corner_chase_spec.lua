local scene = require "spec.scene"

it("a chaser arrives at one who stands on the last corner of its way, and only once", function()
  scene.floor({ scene.box(-1, 0, -1, 1, 3, 1) })
  local target, chaser = scene.target(vec3(1.33, 0, 1.36)), scene.actor(vec3(1.6, 0, -4), {})
  chaser:move_to(target)
  aggro.sim.step(480)
  assert.equal("arrived", chaser:move_status())
  assert.same({ 1, 0 }, { #aggro.sim.events("arrived"), #aggro.sim.events("stuck") })

  target:teleport(vec3(-4, 0, 4))
  aggro.sim.step(300)
  assert.is_true(chaser:distance_to(target) < 1)
end)
