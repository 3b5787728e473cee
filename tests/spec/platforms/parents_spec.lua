local decks = require "spec.platforms.decks"
local scene = require "spec.scene"

local step = aggro.sim.step

local KNIGHT = "base:models/knight.glb"

for _, movement in ipairs({ "walk", "fly", "character", "body", "none", "platform" }) do
  describe(("a child whose movement is %s"):format(movement), function()
    before_each(scene.floor)

    it("keeps its place on a parent of any movement, without shoving it", function()
      for _, bearer in ipairs({ "walk", "character", "fly" }) do
        scene.floor()
        local parent = scene.actor(vec3(0, 0, 0), { movement = bearer })
        local child = scene.actor(vec3(0, 1, 0.3), { movement = movement })
        child:set_parent(parent)
        step(30)
        decks.near(vec3(0, 0, 0), parent:position(), 0.01)
        parent:move_to(vec3(5, 0, 0))
        scene.until_arrived({ parent }, 240, function()
          local seat = parent:position() + parent:forward() * 0.3 + vec3(0, 1, 0)
          decks.near(seat, child:position(), 1e-3)
        end)
        decks.near(parent:forward(), child:forward(), 1e-3)
      end
    end)

    it("is let go when its parent is removed", function()
      local parent = scene.actor(vec3(0, 2, 0), { movement = "fly" })
      local child = scene.actor(vec3(0, 3, 0), { movement = movement, box = vec3(1, 1, 1) })
      child:set_parent(parent)
      step(30)
      parent:remove()
      assert.is_nil(child:parent())
      step(120)
      local falls = movement == "walk" or movement == "character" or movement == "body"
      assert.near(falls and 0 or 3, child:position().y, 0.03)
    end)
  end)
end

describe("set_parent", function()
  before_each(scene.floor)

  it("follows a socket through a clip, in the same tick", function()
    local knight = scene.actor(vec3(0, 0, 0), { model = KNIGHT })
    local torch, hand = scene.actor(vec3(9, 0, 9), { movement = "none" }), knight:bone("right_hand")
    torch:set_parent(knight, hand)
    local first = torch:position()
    knight:play("walk")
    for _ = 1, 15 do
      step()
      decks.near(knight:socket(hand), torch:position(), 1e-4)
    end
    assert.is_true(torch:distance_to(first) > 0.02)
  end)

  it("moves a chain at once, whichever was spawned first", function()
    local chain = {}
    for i = 3, 1, -1 do
      chain[i] = scene.actor(vec3(0, i, 0), { movement = "fly" })
    end
    chain[3]:set_parent(chain[2])
    chain[2]:set_parent(chain[1])
    chain[1]:teleport(vec3(5, 1, 0))
    assert.equal(vec3(5, 3, 0), chain[3]:position())
    chain[1]:move(vec3(0, 0, 1))
    step(20)
    decks.near(chain[1]:position() + vec3(0, 2, 0), chain[3]:position(), 1e-4)
  end)

  it("refuses a cycle, a chain without end, and a socket that is not there", function()
    local first = scene.actor(vec3(0, 0, 0), { model = KNIGHT })
    local last = first
    for _ = 1, 32 do
      local child = scene.actor(vec3(0, 0, 0), {})
      child:set_parent(last)
      last = child
    end
    local other = scene.actor(vec3(0, 0, 0), {})
    for pattern, arguments in pairs({
      ["cycle"] = { first, last },
      ["its own parent"] = { first, first },
      ["at most 32 parents"] = { other, last },
      ["has no socket"] = { other, first, "tail" },
      ["has no model"] = { first, other, "tail" },
    }) do
      assert.error_matches(function()
        first.set_parent(table.unpack(arguments))
      end, pattern)
    end
    assert.is_nil(other:parent())
  end)

  it("lets a child turn and be teleported on its parent, and walk on afterwards", function()
    local parent = decks.platform(vec3(0, 1, 0))
    local child = scene.actor(vec3(0, 1, 0), {})
    child:set_parent(parent)
    child:teleport(vec3(1, 1, 0))
    child:face(vec3(100, 0, 0))
    child:move_to(vec3(9, 0, 0))
    parent:move_to(vec3(3, -1, 0), 9)
    step(60)
    decks.near(vec3(4, -0.75, 0), child:position(), 1e-3)
    assert.near(90, child:forward():yaw(), 0.1)
    child:teleport(vec3(4, 0, 0))
    child:set_parent(nil)
    scene.until_arrived({ child }, 240)
  end)

  it("outlasts the parent's death, but not the child's going limp", function()
    local horse, kind = scene.actor(vec3(0, 0, 0), { health = 1 })
    kind.states.dead = {}
    local rider = scene.actor(vec3(0, 2, 0), { model = KNIGHT })
    rider:set_parent(horse)
    horse:hurt(1)
    step(10)
    assert.equal(horse, rider:parent())
    rider:ragdoll(true)
    step(120)
    assert.is_nil(rider:parent())
    assert.near(0, rider:position().y, 0.1)
  end)

  it("carries off one who is already limp, and drops him", function()
    local thief = scene.actor(vec3(0, 0, 3), {})
    local body = scene.actor(vec3(0, 0, 0), { model = KNIGHT })
    body:ragdoll(true)
    step(60)
    body:set_parent(thief)
    body:teleport(thief:position() + vec3(0, 1.5, 0))
    thief:move_to(vec3(0, 0, 9))
    scene.until_arrived({ thief }, 240)
    assert.is_true((body:socket(body:bone("hips")) - vec3(0, 1.6, 9)):length() < 0.5)
    body:set_parent(nil)
    step(120)
    assert.near(0, body:position().y, 0.1)
  end)
end)
