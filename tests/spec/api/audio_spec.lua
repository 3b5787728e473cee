local CLICK = "sounds/step.wav"

it("logs what is played, with its place, and returns nothing", function()
  local actor = aggro.world.spawn("base:chicken", vec3(1, 0, 0))
  assert.equal(0, select("#", aggro.audio.play(CLICK)))
  assert.equal(0, select("#", aggro.audio.music(CLICK, { fade = 0, loop = false })))
  aggro.audio.play(CLICK, { position = vec3(1, 2, 3), range = 5, volume = 0.5 })
  aggro.audio.play(CLICK, { position = actor })
  actor:sound(CLICK, { pitch = 2 })
  assert.same({
    { name = CLICK, range = 20, volume = 1, tick = 0 },
    { name = CLICK, range = 5, volume = 0.5, tick = 0, position = vec3(1, 2, 3) },
    { name = CLICK, range = 20, volume = 1, tick = 0, actor = actor },
    { name = CLICK, range = 20, volume = 1, tick = 0, actor = actor, pitch = 2 },
  }, aggro.sim.sounds())
end)

it("names what is wrong with a call", function()
  local play, music = aggro.audio.play, aggro.audio.music
  for _, case in ipairs({
    { "audio.play: argument #1 %(name%) must be a string", play },
    { '"pitch" must be a number from 0.25 to 4', play, CLICK, { pitch = 0 / 0 } },
    { '"volume" must be a number from 0 to 1', play, CLICK, { volume = 2 } },
    { '"position" must be an actor or a vec3', play, CLICK, { position = "here" } },
    { 'did you mean "range"', play, CLICK, { rang = 1 } },
    { "audio.music: argument #1 %(name%) must be a string", music, 7 },
    { '"fade" must be a number from 0 to 600', music, CLICK, { fade = math.huge } },
  }) do
    assert.error_matches(function()
      case[2](case[3], case[4])
    end, case[1])
  end
  assert.same({}, aggro.sim.sounds())
end)
