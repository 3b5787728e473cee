-- Two calls need what happened before they were first made. Having them in a mod's scripts is enough.
local scene = require "spec.scene"

local sim, world = aggro.sim, aggro.world

describe("in a crowd", function()
  local foes

  before_each(function()
    scene.floor()
    aggro.actor("foe", { team = "player", movement = "none" })
    foes = {}
    for i = 0, 299 do
      foes[i + 1] = world.spawn("foe", vec3(i % 20 - 10, 0, math.floor(i / 20) + 2))
    end
  end)

  it("the first last_seen knows of one who has gone", function()
    local actor = scene.actor(vec3(), { senses = { "player" }, sight_range = 15 })
    sim.step(5)
    foes[1]:teleport(vec3(0, 0, -19))
    sim.step(60)
    assert.same({ vec3(-10, 0, 2), 1 }, { actor:last_seen(foes[1]) })
  end)

  it("the first wait_event gets what was emitted just before it", function()
    local actor, kind = scene.actor(vec3(), {})
    kind.states.wait = {
      run = function(self)
        self:wait_event("alarm")
        return "roused"
      end,
    }
    kind.states.roused = {}
    sim.step()
    foes[1]:emit("alarm", nil, 100)
    actor:go("wait")
    sim.step(3)
    assert.equal("roused", actor:state())
  end)
end)
