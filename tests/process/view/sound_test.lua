-- Sound from scripts: in a real run, with SDL writing what it mixes to a file, and with no window.
local source = require "source"
local support = require "support"

-- A tenth of a second at one level in each ear, times `tenths`.
local function steady(left, right, tenths)
  local samples = ("<i2i2"):pack(left * 32768, right * 32768):rep(800 * tenths)
  return ("<c4I4c8"):pack("RIFF", 36 + #samples, "WAVEfmt ")
    .. ("<I4I2I2I4I4I2I2"):pack(16, 1, 2, 8000, 32000, 4, 16)
    .. ("<c4I4"):pack("data", #samples)
    .. samples
end

local ROOM = source.text(function()
  return {
    boxes = { { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) } },
    spawns = { { type = "ear", position = vec3() }, { type = "horn", position = vec3(-7.5, 0, 0) } },
  }
end)

describe("sound", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  -- A game of its own, so that nothing else is heard.
  local function write_game(horn, view)
    folder:mod("a", {
      ["assets/sounds/tone.wav"] = steady(0.5, 0.5, 1200),
      ["assets/sounds/left.wav"] = steady(0.5, 0, 1200),
      ["assets/music/right.wav"] = steady(0, 0.5, 1),
      ["assets/sounds/torn.wav"] = "RIFF",
      ["assets/levels/room.lua"] = ROOM,
      ["scripts/init.lua"] = function()
        aggro.actor("ear", { movement = "none" })
        aggro.actor("horn", { movement = "none", start = "on" }).states.on = {
          run = function(self)
            self:wait(0.1)
            horn(self)
            print("done")
            self:wait(9999)
          end,
        }
      end,
      ["scripts/view/ears.lua"] = function()
        aggro.on("frame", function()
          aggro.camera.set({ position = vec3(), yaw = 0, pitch = 0, distance = 0 })
          if view then view() end
        end)
      end,
    }, 'level = "room", player = "ear"')
  end

  local function last_samples()
    local mixed = folder:read("mixed.raw") or ""
    if #mixed < 8 then return 0, 0 end
    return ("=ff"):unpack(mixed, #mixed - #mixed % 8 - 7)
  end

  -- Plays until the script has run and `heard` holds, and gives standard error.
  local function play(environment, heard)
    local command = [[cd %s || exit
      Xvfb -displayfd 3 -nolisten tcp 3>display.txt >/dev/null 2>&1 & server=$!
      for _ in $(seq 600); do [ -s display.txt ] && break; sleep 0.05; done
      DISPLAY=:$(cat display.txt) SDL_VIDEODRIVER=x11 SDL_DISKAUDIOFILE=mixed.raw %s \
        %s play --game a 2>log.txt & echo $!
      wait $!; echo $?; kill $server; wait]]
    local run = io.popen(
      command:format(support.quote(folder.path), environment, support.quote(support.aggro))
    )
    local pid, deadline = run:read("n"), os.time() + 60
    local function finished()
      return (folder:read("log.txt") or ""):find("done\n") and (not heard or heard())
    end
    while not finished() and os.time() < deadline do
      support.shell("sleep 0.05")
    end
    local fine, left, right = finished(), last_samples()
    support.shell("kill " .. pid)
    local status, log = run:read("n"), folder:read("log.txt")
    run:close()
    assert(
      fine and status == 0,
      ("status %d, heard %f and %f:\n%s"):format(status, left, right, log)
    )
    return log
  end

  local function hear(left, right)
    return play("SDL_AUDIODRIVER=disk", function()
      local heard_left, heard_right = last_samples()
      return math.abs(heard_left - left) < 0.002 and math.abs(heard_right - right) < 0.002
    end)
  end

  it("from an actor fades linearly, and comes from its side", function()
    write_game(function(self)
      self:sound("sounds/tone.wav", { range = 20, volume = 0.8 })
    end, function()
      aggro.audio.volume("music", 0)
    end)
    hear(0.075, 0.25)
  end)

  it("from the simulation is mixed with the view's music, at the view's volumes", function()
    write_game(function()
      aggro.audio.play("sounds/left.wav", { volume = 0.5 })
    end, function()
      aggro.audio.music("music/right.wav", { fade = 0.1 })
      aggro.audio.volume("master", 0.8)
      aggro.audio.volume("music", 0.25)
      assert(aggro.audio.volume("music") == 0.25 and aggro.audio.volume("effects") == 1)
    end)
    assert.equal(0, support.count(hear(0.2, 0.1), "ears.lua"))
  end)

  for cause, environment in pairs({
    ["a driver that is missing"] = "SDL_AUDIODRIVER=absent",
    ["ALSA and no such card"] = "SDL_AUDIODRIVER=alsa AUDIODEV=hw:absent",
  }) do
    it("is left out, with one line of warning, for " .. cause, function()
      write_game(function(self)
        self:sound("sounds/tone.wav")
        aggro.audio.music("music/right.wav")
      end)
      local log = play(environment)
      assert.matches("^aggro: playing without sound: [^\n]+\ndone\n$", log)
    end)
  end

  it("that is missing or damaged gets one error at its line, with no device too", function()
    write_game(function(self)
      for _ = 1, 3 do
        self:sound("sounds/tonne.wav")
        aggro.audio.play("sounds/torn.wav")
        aggro.audio.music("music/rite.wav")
      end
    end)
    local output = folder:sim("--game a", function()
      world.load("a:room")
      sim.step(20)
      io.write(#sim.sounds(), table.concat(sim.errors(), "\n"))
    end)
    assert.equal(2, support.count(output, "\na/scripts/init.lua"))
    for _, part in ipairs({
      '0a/scripts/init.lua:3: a has no sound "sounds/tonne.wav" (did you mean "sounds/tone.wav"?)',
      "init.lua:4: a/assets/sounds/torn.wav is damaged",
      'init.lua:5: a has no music "music/rite.wav" (did you mean "music/right.wav"?)',
    }) do
      support.contains(output, part)
    end
  end)
end)
