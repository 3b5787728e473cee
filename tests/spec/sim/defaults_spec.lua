local scene = require "spec.scene"

it("a script reads the same default that the runtime acts on", function()
  scene.floor()
  local enemy = aggro.world.spawn(aggro.enemy("listener", {}).name, vec3(0, 0, 0))
  local props = enemy.props
  assert.same(
    { 20, 80, false, false },
    { props.hearing_range, props.mass, props.blocks_nav, props.blocks_sight }
  )
  aggro.world.noise(vec3(0, 0, 19.9), 50)
  aggro.world.noise(vec3(0, 0, 20.1), 50)
  assert.equal(1, #aggro.sim.events("heard"))
end)

it("a default follows the actor's own props, as they change", function()
  scene.floor()
  local kind = aggro.actor("plain", {})
  local actor = aggro.world.spawn(kind.name, vec3(0, 0, 0), { box = vec3(3, 2, 1), health = 5 })
  local function read()
    local props = actor.props
    return { props.radius, props.height, props.mass, props.hearing_range, props.blocks_sight }
  end
  assert.same({ 1.5, 2, 80, 0, false }, read())
  actor:set("box", vec3(1, 1, 1))
  actor:set("movement", "body")
  actor:set("senses", { "player" })
  assert.same({ 0.5, 1, 10, 20, true }, read())
  actor:set("box", nil)
  actor:set("movement", nil)
  assert.same({ 0.4, 1.8, 80, 20, false }, read())
end)
