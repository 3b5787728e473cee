-- Root motion, warps, gazes, reaches and placements across a save, a reload and a replay.
local support = require "support"

local MODEL = "a/assets/puppet.gltf" -- tests/spec/animation/puppet.lua describes it

local function start(count)
  world.load({ boxes = { { min = vec3(-90, -1, -90), max = vec3(90, 0, 90) } } })
  local runner = world.spawn("a:puppet", vec3(0, 0, 5), { name = "runner" })
  runner:play("veer", { root_motion = true })
  for i = 1, count do
    local actor =
      world.spawn("a:puppet", vec3(i % 20 * 2, 0, -2 * math.floor(i / 20)), { name = "p" .. i })
    actor:play("stumble", { root_motion = true, from = 0.5 })
    actor:play(
      "lunge",
      { loop = false, fade = 0.6, warp = { to = runner, by = 0.5, max_turn = 400 } }
    )
    actor:push(vec3(5, 0, 0))
    actor:look_at(runner)
    actor:reach("hand", runner)
    actor:reach("sting", vec3(0, 9, 0))
    actor:attach("stick.gltf", "head", { offset = vec3(0, 1, 0), pitch = 20, scale = 2 })
  end
end

local function report(actor)
  local hand, tip = actor:socket("hand"), actor:socket("tip")
  return table.concat({ hand.x, hand.y, hand.z, tip.x, tip.y, tip.z, actor:socket("sting").y }, " ")
end

describe("an actor's pose", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", {
      ["assets/puppet.gltf"] = support.read("tests/spec/fixtures/puppet.gltf"),
      ["assets/stick.gltf"] = support.read("tests/spec/fixtures/stick.gltf"),
      ["scripts/init.lua"] = 'aggro.actor("puppet", { model = "puppet.gltf" })',
    })
  end)
  after_each(function()
    folder:remove()
  end)

  it("is the same after a load, and goes on the same", function()
    local output, errors = folder:sim("--mod a", function()
      start(1)
      sim.step(8)
      world.find("p1"):reach("sting", nil)
      sim.step(1)
      assert(sim.save("a.save"))
      local stories = {}
      for i = 1, 2 do
        stories[i] = ""
        for _ = 1, 8 do
          stories[i] = stories[i] .. sim.hash() .. " " .. report(world.find("p1")) .. "\n"
          sim.step(9)
        end
        assert(sim.load("a.save"))
      end
      print(stories[1] == stories[2] or table.concat(stories, "\n"))
    end)
    assert.same({ "true\n", "" }, { output, errors })
  end)

  it("changes the hash with each order", function()
    local output = folder:sim("--mod a", function()
      start(1)
      local actor, seen = world.find("p1"), {}
      local function is_new()
        local hash = sim.hash()
        print(not seen[hash])
        seen[hash] = true
      end
      is_new()
      actor:look_at(vec3())
      is_new()
      actor:reach("hand", nil)
      is_new()
      actor:attach("stick.gltf", "head", { roll = 1 })
      is_new()
      actor:play("lunge", { loop = false, warp = { to = vec3() } })
      is_new()
    end)
    assert.equal(("true\n"):rep(5), output)
  end)

  it("is the same on any number of threads, and in a replay", function()
    local function script()
      start(600)
      sim.step(40)
      print(sim.hash())
    end
    local alone = folder:sim("--mod a --threads 1 --record a.replay", script)
    assert.equal(alone, (folder:sim("--mod a --threads 3", script)))
    local _, errors, status = folder:run("replay --verify --mod a a.replay")
    assert.equal(0, status, errors)
  end)

  it("follows the same nodes when a reload renumbers them", function()
    local output, errors = folder:sim("--mod a", function()
      local reports = {}
      for i = 1, 2 do
        start(1)
        sim.step(12)
        if i == 2 then
          edit(MODEL, '"scenes": [{"nodes": [0]}]', '"scenes": [{"nodes": [11, 0]}]')
          edit(MODEL, '}],\n  "meshes"', '}, {"name": "extra"}],\n  "meshes"')
          assert(sim.reload())
        end
        sim.step(12)
        reports[i] = report(world.find("p1"))
      end
      print(
        world.find("p1"):has_socket("extra"),
        reports[1] == reports[2] or table.concat(reports, "\n")
      )
    end)
    assert.same({ "true\ttrue\n", "" }, { output, errors })
  end)

  it("lets go of a clip, a head and a limb that a reload takes away", function()
    local output, errors = folder:sim("--mod a", function()
      start(1)
      sim.step(20)
      for _, name in ipairs({ "lunge", "head", "hand" }) do
        edit(MODEL, '"' .. name .. '"', '"was_' .. name:reverse() .. '"')
      end
      assert(sim.reload())
      sim.step(60)
      local actor = world.find("p1")
      print(actor:velocity():length(), actor:look_at(vec3()))
      actor:move_to(vec3(-9, 0, 0), 9)
      sim.step(240)
      print(actor:move_status(), actor:socket("sting").y > 1.5)
    end)
    assert.same({ "0.0\tfalse\tno head\narrived\ttrue\n", "" }, { output, errors })
  end)
end)
