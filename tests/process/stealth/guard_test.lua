-- The manual's guard in a mod of its own: checked, saved, reloaded and drawn.
local support = require "support"

local MANUAL = support.read("docs/stealth.md")
local WATCHMAN = MANUAL:match("```lua\n(%-%- scripts/enemies/watchman.-)```")
local THROWING = MANUAL:match("```lua\n(local player = aggro.patch.-)```")

local function yard()
  local function box(x0, z0, x1, z1)
    return { min = vec3(x0, 0, z0), max = vec3(x1, 3, z1) }
  end
  local floor = { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) }
  world.load({ boxes = { floor, box(-20, 8, 3, 8.3), box(5, 8, 20, 8.3) } })
  world.spawn("base:door", vec3(4, 0, 8.15), { box = vec3(2, 3, 0.2) })
  world.spawn("base:player", vec3(0, 0, -5))
  return world.spawn("a:watchman", vec3(0, 0, 2), { yaw = 180, name = "near" }),
    world.spawn("a:watchman", vec3(2, 0, 12), { name = "far" })
end

describe("the manual's guard", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", {
      ["scripts/enemies/watchman.lua"] = WATCHMAN,
      ["scripts/init.lua"] = 'local compose = require "base:ai.compose"\n'
        .. 'local distraction = require "base:stealth.distraction"\n'
        .. THROWING,
    }, 'dependencies = { "base" }')
  end)
  after_each(function()
    folder:remove()
  end)

  it("passes aggro check", function()
    local output, errors, status = folder:run("check a")
    assert.equal(0, status, output .. errors)
    assert.is_nil((output .. errors):find("warning:"), output .. errors)
  end)

  it("is defined only for a mod that extends it, and another is told so", function()
    local level = 'return { spawns = { { type = "base:guard", position = vec3() } } }'
    folder:mod("b", { ["assets/levels/l.lua"] = level })
    folder:write("script.lua", 'aggro.world.load("b:l")')
    assert.same({ "", "", 0 }, { folder:run("sim --mod a --mod b script.lua") })
    support.contains(
      select(2, folder:run("sim --mod b script.lua")),
      'give a type `extends = "base:guard"`'
    )
  end)

  it("goes on the same after a load at any stage, and survives a reload", function()
    local output, errors = folder:sim("--mod a", function()
      local function play(second)
        sim.input({ throw = second == 1 })
        if second == 8 then world.player():teleport(vec3(-19, 0, -19)) end
        if second == 14 then world.find("near"):hurt(99) end
        sim.step(60)
        return sim.hash()
      end
      yard()
      local hashes = {}
      for second = 1, 20 do
        assert(sim.save(second .. ".save"))
        hashes[second] = play(second)
      end
      print(#sim.events("alarm") > 0, #sim.events("body_found"), #sim.sent("subtitle") > 1)
      for from = 2, 20, 3 do
        assert(sim.load(from .. ".save"))
        for second = from, math.min(from + 3, 20) do
          assert(play(second) == hashes[second], from .. " to " .. second)
        end
      end
      assert(sim.reload())
      sim.step(60)
    end)
    assert.same({ "true\t1\ttrue\n", "" }, { output, errors })
  end)

  it("has a meter that fills and turns red, and noises that the overlay can trace", function()
    folder:write("a/scripts/view/probe.lua", function()
      aggro.on("frame", function()
        local noise = aggro.debug.noises(1)[1]
        if not noise or noise.kind ~= "bell" then return end
        require("base:view.tools.inspector.noise").draw()
        local near, far = noise.hearers[1], noise.hearers[2]
        print(near.through, far.through, far.from:flat():length() > 8, #far.corners > 0)
      end)
    end)
    local _, log = folder:sim("--mod a", function()
      local guard = yard()
      assert(sim.step_until(function()
        return guard:state() == "alarm"
      end, 400))
      assert(sim.screenshot("alarmed.png"))
      guard:set("alert_sign", false)
      world.noise(vec3(0, 0, 0), 40, nil, { kind = "bell" })
      assert(sim.screenshot("hidden.png"))
    end)
    assert.equal("nil\tdoor\ttrue\ttrue\n", log)
    local RED, ABOVE = "r>0.85&&g<0.35&&b<0.3", "300x300+490+60"
    assert.is_true(folder:share("alarmed.png", RED, ABOVE) > 0.004)
    assert.is_true(folder:share("hidden.png", RED, ABOVE) < 0.001) -- its plume
  end)
end)
