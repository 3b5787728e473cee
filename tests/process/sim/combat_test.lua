-- The combat manual's examples work as they are printed, and the warden's model is ours.
local support = require "support"

local function example(words)
  for code in support.read("docs/combat.md"):gmatch("```lua\n(.-)```") do
    if code:find(words, 1, true) then return code end
  end
end

describe("the combat manual", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function mod(source)
    folder:mod("a", { ["scripts/enemies/it.lua"] = source }, 'dependencies = { "base" }')
  end

  it("has a duellist that lands its combo, and can be staggered", function()
    mod(example("duellist"))
    assert.same({ "", "", 0 }, { folder:run("check a") })
    local output, errors = folder:sim("--mod a", function()
      floor()
      local player, it =
        world.spawn("base:player", vec3(0, 0, 3)), world.spawn("a:duellist", vec3())
      sim.step(130)
      it:hurt(30, player)
      sim.step(1)
      print(player:health(), it:state())
    end)
    assert.same({ "82\tstagger\n", "" }, { output, errors })
  end)

  it("gives the player a parry", function()
    local requires =
      'local compose, parry = require "base:ai.compose", require "base:combat.parry"\n'
    mod(requires .. example("parry.raise"))
    local output, errors = folder:sim("--mod a", function()
      floor()
      local player = world.spawn("base:player", vec3(0, 0, 4), { yaw = 180 })
      local robot = world.spawn("base:robot", vec3())
      assert(sim.step_until(function()
        return aggro.physics.projectiles()[1]
      end, 120))
      sim.input({ block = true })
      sim.step(50)
      print(player:health(), robot:health())
    end)
    assert.same({ "100\t49\n", "" }, { output, errors })
  end)

  it("has a boss whose swing goes on alike after a load", function()
    local output, errors = folder:sim(
      "--mod " .. support.quote(support.project .. "/examples/warden"),
      function()
        world.load("warden:forge")
        local warden = world.actors({ type = "warden:warden" })[1]
        assert(sim.step_until(function()
          return warden.state_data.sweep
        end, 600))
        sim.step(3)
        assert(sim.save("a.save"))
        sim.step(240)
        local hash, health = sim.hash(), world.player():health()
        assert(sim.load("a.save"))
        sim.step(240)
        print(health < 86, world.player():health() == health, sim.hash() == hash)
      end
    )
    assert.same({ "true\ttrue\ttrue\n", "" }, { output, errors })
  end)

  it("has a boss whose model is what its generator writes", function()
    local path = support.quote(folder.path .. "/warden.glb")
    local command =
      "lua5.4 tools/models/examples/warden.lua %s && cmp %s examples/warden/assets/models/warden.glb"
    assert.same({ "", 0 }, { support.shell(command:format(path, path) .. " 2>&1") })
  end)
end)
