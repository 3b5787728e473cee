local scene = require "spec.scene"
local world, step = aggro.world, aggro.sim.step

describe("an actor's handle", function()
  local first, second

  before_each(function()
    scene.floor()
    local kind = aggro.actor("thing", { start = "a", grasp = 2, data = { mood = "calm" } })
    kind.states.a, kind.states.b = {}, {}
    first, second = world.spawn("thing", vec3(0, 0, 0)), world.spawn("thing", vec3(3, 0, 0))
    step()
  end)

  it("shows nothing of how it is made", function()
    assert.same({ "userdata", "actor" }, { type(first), getmetatable(first) })
    assert.error_matches(function()
      return first.__index
    end, 'an actor has no "__index"')
    assert.error_matches(function()
      return first + 1
    end, "actor value")
  end)

  it("says where a name is kept, however the actor was reached", function()
    second.data.only_its_own = true
    assert.error_matches(function()
      return second.only_its_own
    end, "did you mean self.data.only_its_own")
    assert.error_matches(function()
      return world.actors()[1].grasp
    end, "did you mean self.props.grasp")
    assert.error_matches(function()
      return first:postion()
    end, 'did you mean "position"')
  end)

  it("has props that follow its own changes, and nobody else's", function()
    local held = first.props
    first:set("grasp", 5)
    assert.same({ 5, 2 }, { held.grasp, second.props.grasp })
    local listed = {}
    for _, actor in ipairs({ first, second }) do
      for key, value in pairs(actor.props) do
        if key == "grasp" then table.insert(listed, value) end
      end
    end
    assert.same({ 5, 2 }, listed)
    first:set("grasp", nil)
    assert.equal(2, held.grasp)
  end)

  it("keeps its last 32 changes, each with its own reason", function()
    local wanted = {}
    for i = 1, 50 do
      local from, to, reason =
        first:state(), i % 2 == 1 and "b" or "a", ({ "", "why " .. i })[i % 3]
      first:go(to, reason)
      second:go(to, "why " .. i) -- some of these it shares, and takes with it when it goes
      table.insert(wanted, { tick = world.tick(), from = from, to = to, reason = reason })
      step()
    end
    second:remove()
    step(2)
    assert.same(table.move(wanted, 19, 50, 1, {}), first:history())
  end)
end)
