-- The enemies that a modder is given to start from fight fair, as the base game's do.
local support = require "support"

local function trial(kind)
  return function()
    aggro.actor("dummy", { team = "player", health = 1000, movement = "none" })
    aggro.actor(
      "pane",
      { movement = "none", box = vec3(40, 4, 0.1), blocks_nav = true, blocks_sight = false }
    )
    local function meet(player_at, enemy_at)
      floor()
      return world.spawn("dummy", player_at), world.spawn(kind, enemy_at, { health = 1000 })
    end

    local player, enemy = meet(vec3(0, 0, 0.5), vec3(0, 0, -0.6))
    local pane = world.spawn("pane", vec3(0, 0, 0))
    enemy:hurt(1, player)
    sim.step(300)
    print("through a door", player:health() < 1000)
    pane:remove()
    sim.step(600)
    print("in the open", player:health() < 1000)

    player, enemy = meet(vec3(17, 0, 17), vec3(-17, 0, -17))
    for _ = 1, 30 do
      if player:health() == 1000 then enemy:hurt(1, player) end
      sim.step(60)
    end
    print("from afar", player:health() < 1000)
  end
end

describe("an enemy to learn from", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function fights_fair(mod, kind)
    assert.same(
      { "through a door\tfalse\nin the open\ttrue\nfrom afar\ttrue\n", "" },
      { folder:sim("--mod " .. mod, trial(kind)) }
    )
  end

  for kind, source in pairs({
    wolf = support.read("README.md"):match("```lua\n(.-)```"),
    hound = support.read("docs/tutorial.md"):match("```lua\n(.-)```"),
    goblin = support.read("docs/ai.md"):match("```lua\n(.-)```"),
  }) do
    it("fights fair: the manual's " .. kind, function()
      folder:mod("a", { ["scripts/enemies/it.lua"] = source }, 'dependencies = { "base" }')
      fights_fair("a", "a:" .. kind)
    end)
  end

  for _, starter in ipairs({ "mod", "bare-mod" }) do
    it("fights fair: the guard of the starter " .. starter, function()
      local source = support.read("app/starter/" .. starter .. "/scripts/enemies/guard.lua")
      folder:mod("a", { ["scripts/enemies/it.lua"] = source }, 'dependencies = { "base" }')
      fights_fair("a", "a:guard")
    end)
  end

  for example, kind in pairs({
    wolves = "wolf",
    boss = "imp",
    mimic = "mimic",
    companion = "bandit",
  }) do
    it("fights fair: the example " .. kind, function()
      local path = support.shell("pwd"):gsub("\n", "/examples/" .. example)
      fights_fair(support.quote(path), example .. ":" .. kind)
    end)
  end

  it("has shots that still spare its allies after a load", function()
    local output = folder:sim("", function()
      floor()
      local robot, ally =
        world.spawn("base:robot", vec3()), world.spawn("base:robot", vec3(5, 0, 0))
      require("base:ai.shoot").fire(robot, vec3(0, 1, 9))
      ally:teleport(vec3(0, 0, 8))
      sim.step(5)
      assert(sim.save("s.save") and sim.load("s.save"))
      sim.step(90)
      io.write(ally:health())
    end)
    assert.equal("50", output)
  end)

  it("is shown by the inspector to hear as far as it does", function()
    folder:mod("a", {
      ["scripts/enemies/it.lua"] = 'aggro.enemy("it", { name = "it" })',
      ["scripts/view/probe.lua"] = function()
        aggro.on("frame", function()
          for _, row in
            ipairs(require("base:view.tools.inspector.why").rows(aggro.world.find("it")))
          do
            print(row.text)
          end
        end)
      end,
    }, 'dependencies = { "base" }')
    local _, log = folder:sim("--mod a", function()
      floor()
      world.spawn("a:it", vec3())
      assert(sim.screenshot("s.png"))
    end)
    support.contains(log, "Has heard nothing within 20 m")
  end)
end)
