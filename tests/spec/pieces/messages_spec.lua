local scene = require "spec.scene"

it("a piece's message stays for 3 s, or longer if it takes longer to read", function()
  scene.floor()
  for _, text in ipairs({ "Locked", ("word "):rep(12) }) do
    local relay = aggro.world.spawn("base:relay", vec3(), { message = text })
    relay:send(relay, "use")
  end
  aggro.sim.step(2)
  local sent = aggro.sim.sent("message")
  assert.same({ 3, 5 }, { sent[1].data.seconds, sent[2].data.seconds })
end)
