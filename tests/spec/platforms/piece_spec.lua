local decks = require "spec.platforms.decks"
local scene = require "spec.scene"

local step = aggro.sim.step

local A, B, C = vec3(0, 1, 0), vec3(2, 1, 0), vec3(2, 3, 0)

local function spawn(props)
  return aggro.world.spawn("base:platform", A, props)
end

-- The stops that it arrives at, as letters.
local function tour(platform, ticks)
  local letters, seen = "", #aggro.sim.events("arrived")
  for _ = 1, ticks do
    step()
    if #aggro.sim.events("arrived") > seen then
      seen = seen + 1
      for letter, stop in pairs({ A = A, B = B, C = C }) do
        letters = letters .. (platform:position() == stop and letter or "")
      end
    end
  end
  return letters
end

local function tell(platform, event)
  platform:send(platform, event)
end

describe("base:platform", function()
  before_each(function()
    scene.floor({ points = { rail_1 = B, rail_2 = C } })
  end)

  for route, expected in pairs({ back = "BCBAB", loop = "BCABC", once = "BC" }) do
    it(("follows its stops on the route %s"):format(route), function()
      assert.equal(expected, tour(spawn({ stops = { B, C }, route = route, wait = 0 }), 340))
    end)
  end

  for _, stops in ipairs({ "rail_", "rail_1, rail_2", { A, "rail_1", C } }) do
    it("takes its stops from points", function()
      assert.equal("BC", tour(spawn({ stops = stops, wait = 0 }), 130))
    end)
  end

  it("waits at each stop, tells its target, and carries its rider", function()
    local bell, kind = scene.actor(vec3(9, 0, 9), { name = "bell" })
    function kind.on.use(self, event)
      self.data.rung_by = event.activator
    end
    local platform = spawn({ stops = { B, C }, waits = { [2] = 2 }, target = "bell" })
    local rider = decks.rider("walker", A + vec3(0, 0.25, 0))
    assert.equal("", tour(platform, 115))
    assert.equal("B", tour(platform, 180))
    assert.equal(rider, bell.data.rung_by)
    assert.equal("C", tour(platform, 15))
    decks.near(C + vec3(0, 0.25, 0), rider:position(), 0.01)
  end)

  it("is started and stopped by events, and goes on the way that it was going", function()
    local platform = spawn({ stops = { B, C }, moving = false, waits = { [2] = -1 } })
    assert.equal("", tour(platform, 150))
    tell(platform, "start")
    step(30)
    tell(platform, "stop")
    assert.equal("", tour(platform, 100))
    tell(platform, "use")
    assert.equal("B", tour(platform, 200))
    assert.equal("stopped", platform:state())
    tell(platform, "use")
    assert.equal("C", tour(platform, 65))
  end)

  it("turns back from someone in its way, or hurts him", function()
    local stops = { vec3(0, 3, 0), vec3(0, 0, 0) }
    local platform = aggro.world.spawn("base:platform", stops[1], { stops = stops, wait = 0 })
    local victim = decks.rider("walker", vec3(0, 0, 0))
    step(200)
    assert.is_true(platform:position().y > 2.5)
    assert.equal(10, victim:health())
    platform:set("damage", 4)
    step(120)
    assert.is_false(victim:alive())
  end)

  it("stands still with no stops", function()
    assert.equal("", tour(spawn(), 100))
  end)
end)
