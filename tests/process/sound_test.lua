-- Plays a tone in a real run, with SDL writing what it mixes to a file.
local support = require "support"

local function tone()
  local samples = ("<i2"):pack(16000):rep(44100 * 20)
  return ("<c4I4c8I4I2I2I4I4I2I2c4I4"):pack(
    "RIFF",
    36 + #samples,
    "WAVEfmt ",
    16,
    1,
    1,
    44100,
    88200,
    2,
    16,
    "data",
    #samples
  ) .. samples
end

describe("a sound", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  -- Gives standard error, and the last left and right samples that were not silent.
  local function hear(driver, place, name)
    folder:mod("a", {
      ["assets/sounds/tone.wav"] = tone(),
      ["assets/sounds/torn.wav"] = "RIFF",
      ["assets/levels/room.lua"] = ([[return { boxes = { { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) } },
        spawns = { { type = "base:player", position = vec3() }, { type = "horn", position = %s } } }]]):format(
        place
      ),
      ["scripts/init.lua"] = ([[aggro.actor("horn", { movement = "none", start = "on" }).states.on = { run = function(self)
        self:wait(0.4) self:sound("sounds/%s.wav", { range = 10 }) self:wait(0.5) print("done") self:wait(99) end }]]):format(
        name
      ),
    })
    folder:shell(
      ([[
      Xvfb -displayfd 3 -nolisten tcp 3>display.txt >/dev/null 2>&1 & server=$!
      for _ in $(seq 200); do [ -s display.txt ] && break; sleep 0.05; done
      DISPLAY=:$(cat display.txt) SDL_AUDIODRIVER=%s SDL_DISKAUDIOFILE=mixed.raw %s play --mod a --level a:room 2>log.txt & game=$!
      for _ in $(seq 600); do grep -qs done log.txt && break; sleep 0.05; done
      kill $game; wait $game; echo "status $?" >>log.txt; kill $server; wait]]):format(
        driver,
        support.quote(support.aggro)
      )
    )
    support.contains(folder:read("log.txt"), "done\nstatus 0")
    local mixed = folder:read("mixed.raw") or ""
    for at = #mixed - 3, 1, -4 do
      local left, right = ("<i2i2"):unpack(mixed, at)
      if left ~= 0 or right ~= 0 then return folder:read("log.txt"), left, right end
    end
    return folder:read("log.txt")
  end

  it("fades linearly, and comes from its side", function()
    local _, left, right = hear("disk", "vec3(-7.5, 1.62, 0)", "tone")
    assert.near(4000, right, 150)
    assert.near(1200, left, 150)
  end)

  it("that is damaged is named", function()
    local log, left = hear("disk", "vec3(0, 0, 2)", "torn")
    support.contains(log, "a/assets/sounds/torn.wav is damaged")
    assert.is_nil(left)
  end)

  it("is left out, with one warning, when there is no device", function()
    assert.equal(1, support.count(hear("absent", "vec3(0, 0, 2)", "tone"), "playing without sound"))
  end)
end)
