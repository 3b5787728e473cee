-- Sight and events among so many that the runtime works out only what scripts ask for.
local scene = require "spec.scene"

local sim, world = aggro.sim, aggro.world

describe("in a crowd", function()
  local foes

  local function seen_one_by_one(looker)
    local seen = {}
    for _, foe in ipairs(foes) do
      if foe:alive() and looker:can_see(foe) then table.insert(seen, foe) end
    end
    return seen
  end

  local function looker(props)
    props.senses, props.sight_fov, props.sight_range = { "player" }, 150, 14
    return scene.actor(vec3(0.3, 0, -6), props)
  end

  before_each(function()
    scene.floor({ scene.box(-2, 0, -4, 1, 3, -3.5) })
    local kind = aggro.actor("foe", { team = "player", health = 1 })
    foes = {}
    for i = 0, 299 do
      foes[i + 1] = world.spawn(kind.name, vec3(i % 20 * 1.9 - 18, 0, math.floor(i / 20) * 1.3 - 2))
      foes[i + 1]:move_to(vec3(0, 0, 18))
    end
  end)

  it("nearest_visible and visible are exact, in a handler and between ticks", function()
    local actor, kind = looker({})
    local checks = 0
    local function check(self)
      local seen, nearest = seen_one_by_one(self), nil
      for _, foe in ipairs(seen) do
        if not nearest or self:distance_to(foe) < self:distance_to(nearest) then nearest = foe end
      end
      assert.is_true(#seen > 20)
      assert.equal(nearest, self:nearest_visible())
      if world.tick() > 20 then assert.same(seen, self:visible()) end
      checks = checks + 1
    end
    kind.states.look = { update = check }
    actor:go("look")
    sim.step(10)
    check(actor)
    actor:nearest_visible():hurt(1)
    sim.step(10)
    assert.equal(0, #sim.events("seen"))
    sim.step(20)
    assert.equal(41, checks)
  end)

  it("a handler of seen and lost misses nothing", function()
    local actor, kind = looker({ start = nil })
    local count = 0
    function kind.on.seen()
      count = count + 1
    end
    function kind.on.lost()
      count = count - 1
    end
    sim.step(90)
    assert.is_true(#sim.events("lost") > 10)
    assert.equal(#actor:visible(), count)
  end)

  it("watch remembers where its one actor went out of sight", function()
    local actor = looker({})
    sim.step()
    local foe = actor:nearest_visible()
    foe:stop()
    sim.step(30)
    assert.same({ 0 }, { actor:watch(foe) })
    sim.step()
    local place = foe:position()
    foe:teleport(vec3(0, 0, -12))
    sim.step(30)
    assert.same({ 0.5, place }, { actor:watch(foe) })
  end)

  it("an emit reaches every handler, whatever its state when it was sent", function()
    local actor, kind = looker({ start = nil })
    local got = 0
    local function note()
      got = got + 1
    end
    kind.states.deaf = {}
    kind.states.keen = { on = { alarm = note } }
    actor:go("deaf")
    aggro.on("alarm", note)
    sim.step()
    foes[1]:emit("alarm", nil, 100)
    foes[1]:emit("alarm", nil, 1)
    actor:go("keen")
    sim.step()
    assert.equal(3, got)
  end)
end)
