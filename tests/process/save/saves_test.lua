-- Every load of a save plays alike.
local support = require "support"

local KEEPSAKE = "--mod "
  .. support.quote(support.project .. "/tests/process/save/fixtures/keepsake")

local BYTES = support.project .. "/tests/process/save/fixtures/bytes.lua"

local function again()
  assert(sim.save("a.save"))
  assert(sim.load("a.save"))
end

-- The fixture save-1.save was made by this.
local function attic()
  world.load("keepsake:attic")
  sim.input({ aim_yaw = 30, aim_pitch = -5, block = true })
  assert(sim.step_until(function()
    return sim.events("link")[1]
  end, 120))
  sim.step(35 - world.tick())
  local chaser, gone = world.find("chaser"), world.spawn("keepsake:block", vec3(15, 0, 15))
  gone.data.note = "kept"
  gone:remove()
  chaser:hurt(7.25)
  chaser:attach("base:models/sword.glb", "head")
  chaser.data.odd =
    { 0.1, -0.0, 1 / 0, math.mininteger, "\0\255", [gone] = vec3(1 / 3, 2, 3), [true] = false }
  chaser.data.odd.self = chaser.data.odd
  aggro.physics.fire({
    from = vec3(-18, 1, -8),
    direction = vec3(1, 0, 0),
    speed = 6,
    model = "base:models/sword.glb",
    source = chaser,
  })
  aggro.fx.decal(
    vec3(3, 0, 3),
    vec3(0, 1, 0),
    { lifetime = 100, color = "#123456", style = "ring" }
  )
  aggro.audio.music("base:music/calm.ogg", { volume = 0.5 })
end

local function still_the_attic(runs)
  local chaser, leaper, block = world.find("chaser"), world.find("leaper"), world.find("block")
  assert(
    world.level() == "keepsake:attic"
      and world.tick() == 35
      and world.player() == world.find("hero")
  )
  assert(chaser:health() == 42.75 and chaser.props.speed == 3 and chaser:state() == "chase")
  assert(chaser:animation() == "walk" and chaser:visible()[1] == world.player())
  assert(aggro.input.axis("aim_yaw") == 30 and aggro.input.down("block"))
  assert(#aggro.nav.path(vec3(0, 0, 2), vec3(0, 0, 7)) > 2, "the door is shut")
  local odd, marked = chaser.data.odd, false
  assert(odd.self == odd and odd[1] == 0.1 and 1 / odd[2] < 0 and odd[3] == 1 / 0)
  assert(odd[4] == math.mininteger and odd[5] == "\0\255" and odd[true] == false)
  for key, value in pairs(odd) do
    if type(key) == "userdata" then
      marked = not key:exists() and key.data.note == "kept" and value.x == 1 / 3
    end
  end
  assert(marked)
  for _, decal in ipairs(sim.decals()) do
    marked = marked and decal.position ~= vec3(3, 0, 3)
  end
  assert(not marked and not leaper:grounded() and block:velocity().y < -4)
  for _ = 1, 30 do
    sim.step()
    assert(chaser:velocity():length() > 2.5, "the chaser paused")
  end
  sim.step(420)
  assert(
    leaper:move_status() == "arrived" and #sim.events("landed") == 1 and block:position().y < 0.1
  )
  assert(
    chaser.data.enters == 1
      and chaser.data.runs == runs
      and chaser.data.sightings == 1
      and chaser.data.rings == 3
  )
  assert(#sim.events("spawned") == 1 and #sim.errors() == 0) -- only the late block's was on its way
end

describe("a save", function()
  local folder

  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("keeps a chase going, and plays alike from every load, in any process", function()
    local function play()
      assert(sim.load("a.save"))
      still_the_attic(1)
      sim.step(150)
      print(sim.hash())
    end
    local first = folder:sim(KEEPSAKE, function()
      attic()
      assert(sim.save("a.save"))
      sim.step(99)
      play()
      world.load("base:yard")
      sim.step(9)
      play()
    end)
    local fresh = folder:sim(KEEPSAKE .. " --threads 1", play)
    assert.equal(fresh:rep(2), first)
    assert.equal(fresh, (folder:sim(KEEPSAKE .. " --threads 8 --seed 5", play)))
  end)

  it("from before runs were saved opens, and starts each again", function()
    folder:write("a.save", support.read("tests/process/save/fixtures/save-1.save"))
    folder:sim(KEEPSAKE, function()
      assert(sim.load("a.save"))
      still_the_attic(2)
    end)
  end)

  it("changes nothing, and is the same file again after a load", function()
    local function script(saving)
      return function()
        attic()
        for _ = 1, 20 do
          sim.step(7)
          if saving then assert(sim.save("c.save")) end
        end
        print(sim.hash(), tostring({}), math.random(1000))
        local hash = sim.hash()
        again()
        assert(sim.save("b.save"))
        local read = dofile(BYTES).read
        assert(sim.hash() == hash and read("a.save") == read("b.save"))
      end
    end
    local quiet, bytes = folder:sim(KEEPSAKE, script(false)), folder:read("a.save")
    local busy = folder:sim(KEEPSAKE, script(true))
    assert.equal(quiet, busy)
    assert.is_true(bytes == folder:read("a.save"))
  end)

  it("is the same under a decimal comma", function()
    folder:shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8")
    local german = 'LOCPATH="$PWD" LC_ALL=de_DE.UTF-8'
    assert.equal("1,5", (folder:shell(german .. " env printf %.1f 1,5")))
    local function play()
      attic()
      again()
      assert(sim.load("a.save"))
      sim.step(60)
      print(sim.hash(), tostring(1.5))
    end
    local expected, bytes = folder:sim(KEEPSAKE, play), folder:read("a.save")
    support.contains(expected, "\t1.5\n")
    assert.equal(expected, (folder:run("sim " .. KEEPSAKE .. " script.lua", german)))
    assert.is_true(bytes == folder:read("a.save"))
  end)

  it("of a random scene plays alike in a used process and a new one", function()
    local function define_kinds()
      for _, movement in ipairs({ "walk", "fly", "character", "body", "none" }) do
        local solid = movement == "body" or movement == "none"
        local kind = aggro.enemy(movement, {
          movement = movement,
          health = 30,
          start = "on",
          senses = { "enemy" },
          sight_range = 6,
          box = solid and vec3(1.5, 1, 0.6) or nil,
          blocks_nav = solid,
        })
        function kind.on.touched(self, event)
          self.data.last = event.actor
          self:hurt(1)
        end
        kind.states.on = {
          run = function(self)
            local all = world.actors()
            local other, roll = all[math.random(#all)], math.random(6)
            if roll <= 2 then self:move_to(roll == 1 and other or other:home()) end
            if roll == 3 then self:push(vec3(math.random(-4, 4), 3, 1)) end
            if roll == 4 then self:face(other) end
            if roll == 5 then
              aggro.physics.fire({
                from = self:eye(),
                direction = other:eye() - self:position(),
                speed = 9,
                damage = 12,
                source = self,
              })
            end
            self:wait(math.random())
          end,
        }
      end
    end

    local function play()
      assert(sim.load("a.save"))
      sim.step(150)
      print(sim.hash())
      assert(#sim.errors() == 0)
    end

    for seed = 1, 2 do
      local used = folder:sim("--seed " .. seed, function()
        define_kinds()
        floor()
        for i = 1, 40 do
          world.spawn(
            ({ "walk", "fly", "character", "body", "none", "walk" })[i % 6 + 1],
            vec3(math.random() * 20 - 10, 0, math.random() * 20 - 10)
          )
        end
        sim.step(math.random(450, 590))
        local hash = sim.hash()
        again()
        assert(sim.hash() == hash)
        sim.step(40)
        play()
      end)
      assert.equal(used, (folder:sim("--threads 3", function()
        define_kinds()
        play()
      end)))
    end
  end)

  it("finds a level on the host from another folder, and a spec finds a save beside it", function()
    folder:write("far/room.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n")
    folder:sim("", function()
      world.load("far/room.obj")
      world.spawn("base:chicken", vec3())
      assert(sim.save("far/a.save"))
    end)
    folder:write("far/a_spec.lua", function()
      it("loads", function()
        assert(aggro.sim.load("a.save"))
        assert.equal("far/room.obj", aggro.world.level())
        assert.equal("base:chicken", aggro.world.actors()[1]:type())
      end)
    end)
    for _, command in ipairs({ "%s test far/a_spec.lua", "cd far && %s test a_spec.lua" }) do
      local output, status = folder:shell(command:format(support.quote(support.aggro)) .. " 2>&1")
      assert.equal(0, status, output)
    end
  end)

  it("can be made throughout a fight in every level of the game and its examples", function()
    local options, names = "", {}
    for path in support.shell("ls assets/levels/* examples/*/assets/levels/*"):gmatch("[^\n]+") do
      local mod = path:match("^examples/(.-)/")
      if mod then
        options = options .. " --mod " .. support.quote(support.project .. "/examples/" .. mod)
      end
      table.insert(names, (mod or "base") .. ":" .. path:match("([^/]*)%.%w+$"))
    end
    folder:sim(options, function()
      for _, name in ipairs(names) do
        world.start(name)
        local player = world.player()
        for _, gate in ipairs(world.actors({ type = "base:gate" })) do
          gate:remove()
        end
        player:set("health", 9999)
        player:heal(9999)
        for round = 1, 18 do
          local foes = world.actors({ team = "enemy", alive = true })
          local foe = foes[math.floor(round / 6) % math.max(#foes, 1) + 1]
          if foe and round % 6 == 0 then
            player:teleport(aggro.nav.nearest(foe:position() + foe:forward() * 2) or foe)
          end
          if foe then foe:hurt(round % 3 * 4, player) end
          sim.input({ aim_yaw = round * 47, fire = round % 2 == 0, swing = round % 5 == 0 })
          sim.step(math.random(10, 30))
          assert(sim.save("a.save"))
          if round % 6 == 0 then
            local hash = sim.hash()
            local loaded, said = sim.load("a.save")
            assert(loaded and not said and sim.hash() == hash, name .. ": " .. tostring(said))
          end
        end
        assert(#sim.errors() == 0, sim.errors()[1])
      end
    end)
  end)
end)
