local bot = require "spec.game.bot"
local scene = require "spec.scene"

local sim, world = aggro.sim, aggro.world

local function count(filter)
  filter.alive = true
  return #world.actors(filter)
end

describe("the battle", function()
  it("is two armies of two thousand, through a gate in the hub", function()
    world.load("hub")
    sim.step()
    for _, gate in ipairs(world.actors({ type = "gate" })) do
      if gate.props.to == "battle" then
        assert.equal("base:battle", bot.enter(gate))
        break
      end
    end
    sim.step(30)
    assert.same({ 2000, 2000 }, { count({ team = "ally" }), count({ team = "enemy" }) })
    assert.equal(800, count({ type = "archer" }))
  end)
end)

describe("an army", function()
  local function draw_up(side, team, senses)
    local soldiers = { team = team, senses = senses }
    local props = { yaw = -90 * side, files = 6, ranks = 4, archer_ranks = 1, soldiers = soldiers }
    return world.spawn("army", vec3(12 * side, 0, 0), props)
  end

  it("fights another with swords and arrows, and hurts none of its own", function()
    scene.floor()
    local blue, red = draw_up(-1, "ally", { "enemy" }), draw_up(1, "enemy", { "ally" })
    sim.step(900)
    local kinds = {}
    for _, event in ipairs(sim.events("hurt")) do
      kinds[event.kind] = true
      if event.source:exists() and event.sender:exists() then
        assert.is_true(event.source:team() ~= event.sender:team())
      end
    end
    assert.same({ melee = true, arrow = true }, kinds)
    assert.is_true(blue.data.left < 24 and red.data.left < 24)
  end)

  it("attacks a player who walks into it", function()
    scene.floor()
    draw_up(1, "enemy", { "player" })
    local player = world.spawn("player", vec3())
    sim.step(420)
    assert.is_true(player:health() < 100)
  end)
end)
