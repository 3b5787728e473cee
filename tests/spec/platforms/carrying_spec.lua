local decks = require "spec.platforms.decks"
local scene = require "spec.scene"

local step = aggro.sim.step

for kind in pairs(decks.KINDS) do
  describe("a " .. kind .. " on a platform", function()
    before_each(decks.chasm)

    for _, speed in ipairs({ 2, 15 }) do
      it(("keeps its place at %d m/s across, up and down, over a void"):format(speed), function()
        local platform = decks.platform(vec3(0, 0, 0), { speed = speed })
        local rider = decks.rider(kind, vec3(1, 0, -0.5))
        for _, goal in ipairs({ vec3(2, 0, 9), vec3(2, 6, 9), vec3(0, -4, 0) }) do
          platform:move_to(goal)
          scene.until_arrived({ platform }, 600, function()
            decks.near(platform:position() + vec3(1, 0.25, -0.5), rider:position(), 0.03)
          end)
        end
        assert.is_true(rider:grounded())
      end)
    end

    it("goes round with it", function()
      local platform = decks.platform(vec3(0, 0, 0))
      local rider = decks.rider(kind, vec3(0, 0, 1.5))
      step(5)
      platform:turn_to(90, { speed = 90 })
      scene.until_arrived({ platform }, 70)
      decks.near(vec3(1.5, 0, 0), rider:position(), 0.03)
      assert.near(kind == "character" and 0 or 90, rider:forward():yaw(), 1)
    end)

    it("stays on the floor that the platform sinks into, and is picked up again", function()
      scene.floor()
      local platform = decks.platform(vec3(0, 1, 0))
      local rider = decks.rider(kind, vec3(0, 1, 0))
      platform:move_to(vec3(0, -2, 0))
      step(220)
      decks.near(vec3(0, 0, 0), rider:position(), 0.03)
      platform:move_to(vec3(0, 1.75, 0))
      scene.until_arrived({ platform }, 200)
      decks.near(vec3(0, 2, 0), rider:position(), 0.03)
    end)

    for _, how in ipairs({ "remove", "teleport" }) do
      it("falls after " .. how, function()
        scene.floor()
        local platform = decks.platform(vec3(0, 3, 0))
        local rider = decks.rider(kind, vec3(0, 3, 0))
        step(200)
        platform[how](platform, how == "teleport" and vec3(10, 3, 0) or nil)
        step(90)
        decks.near(vec3(0, 0, 0), rider:position(), 0.05)
      end)
    end
  end)
end

describe("a platform", function()
  before_each(decks.chasm)

  it("takes a sleeping stack, and the character on top of it", function()
    local platform, stack = decks.platform(vec3(0, 0, 0)), {}
    for i = 1, 3 do
      stack[i] = decks.rider("crate", vec3(0, 0.6 * (i - 1), 0))
    end
    stack[4] = decks.rider("character", vec3(0, 1.8, 0))
    step(200)
    platform:move_to(vec3(0, 2.75, 6), 5)
    step(120)
    for i, actor in ipairs(stack) do
      decks.near(vec3(0, 3 + 0.6 * (i - 1), 6), actor:position(), 0.05)
    end
  end)

  it("takes a corpse, limp or not", function()
    local platform = decks.platform(vec3(0, 0, 0))
    local limp = scene.actor(vec3(0, 0, 0), { model = "base:models/knight.glb" })
    local stiff, kind = scene.actor(vec3(1.5, 0, 1.5), { health = 1, solid = false })
    kind.states.dead = {}
    step(2)
    stiff:hurt(5)
    limp:ragdoll(true)
    platform:move_to(vec3(0, -0.25, 4))
    step(300)
    local head = limp:socket(limp:bone("head"))
    assert.near(0.15, head.y, 0.2)
    platform:move_to(vec3(0, 2.75, 0))
    scene.until_arrived({ platform }, 200)
    decks.near(head + vec3(0, 3, -4), limp:socket(limp:bone("head")), 0.05)
    decks.near(vec3(1.5, 3, 1.5), stiff:position(), 0.01)
    limp:ragdoll(false)
    step(90)
    assert.equal(platform, limp:platform())
  end)

  it("lets the player jump and land where he stood, and walk off", function()
    local platform = decks.platform(vec3(-4, 0, -7))
    local player = aggro.world.spawn("player", vec3(-4, 0, -7), { yaw = -90 })
    platform:move_to(vec3(-4, -0.25, 7), 4)
    step(20)
    assert.same({ player }, platform:riders())
    player:push(vec3(0, 5, 0))
    step(20)
    assert.is_nil(player:platform())
    step(80)
    decks.near(platform:position() + vec3(0, 0.25, 0), player:position(), 0.1)
    player:move(vec3(-1, 0, 0), 4)
    step(60)
    assert.is_nil(player:platform())
    assert.is_true(player:grounded() and player:position().x < -6.5)
  end)

  it("carries with its parts, and answers for them", function()
    local platform = decks.platform(vec3(0, 0, 0), { solid = false })
    local part = scene.actor(vec3(0, -1, 4), { movement = "none", box = vec3(2, 1, 2) })
    part:set_parent(platform)
    local walker = decks.rider("walker", vec3(0.5, 0, 4))
    local character = decks.rider("character", vec3(-0.5, 0, 4))
    platform:move_to(vec3(0, 2.75, 0))
    scene.until_arrived({ platform }, 100)
    decks.near(vec3(0.5, 3, 4), walker:position(), 0.01)
    assert.same({ walker, character }, platform:riders())
  end)
end)
