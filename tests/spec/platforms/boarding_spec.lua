local decks = require "spec.platforms.decks"
local scene = require "spec.scene"

local step = aggro.sim.step

local function stays_up(actor)
  assert.near(0, actor:position().y, 0.01)
end

describe("a walker", function()
  before_each(decks.chasm)

  it("boards a ferry, waits for the far bank, and walks on", function()
    local ferry = decks.platform(vec3(-3.85, 0, 0))
    local walker = decks.rider("walker", vec3(-7.5, 0, 1))
    walker:move_to(vec3(-4, 0, 0))
    scene.until_arrived({ walker }, 240, stays_up)
    assert.equal(ferry, walker:platform())
    walker:move_to(vec3(12, 0, 5))
    step(60)
    assert.equal("unreachable", walker:move_status())
    ferry:move_to(vec3(3.85, -0.25, 0))
    scene.until_arrived({ walker }, 700, stays_up)
    decks.near(vec3(12, 0, 5), walker:position(), 0.15)
    assert.is_nil(walker:platform())
  end)

  it("neither walks nor is pushed off a deck", function()
    local platform = decks.platform(vec3(0, 0, 0), { yaw = 20 })
    local walker = decks.rider("walker", vec3(0, 0, 0))
    platform:move_to(vec3(0, -0.25, 30), 1)
    for yaw = 0, 315, 45 do
      walker:move(vec3(0, 0, 1):rotated(yaw), 8)
      step(50)
      assert.is_true(walker:distance_to(platform) > 1.5)
      walker:push(vec3(0, yaw % 90 / 15, 30):rotated(yaw))
      step(50)
      assert.equal(platform, walker:platform())
    end
  end)

  it("chases someone about a moving deck", function()
    local platform = decks.platform(vec3(0, 0, 0))
    local walker = decks.rider("walker", vec3(-1.5, 0, -1.5))
    local quarry = decks.rider("character", vec3(1.5, 0, 1.5))
    platform:move_to(vec3(0, 20, 30), 3)
    walker:move_to(quarry)
    scene.until_arrived({ walker }, 180)
    assert.is_true(walker:distance_to(quarry) < 1)
  end)

  it("walks over a low platform on the floor, and round a high one", function()
    for top, highest in pairs({ [0.25] = 0.25, [1] = 0 }) do
      scene.floor()
      decks.platform(vec3(0, top, 0))
      local walker, most = decks.rider("walker", vec3(-6, 0, 0)), 0
      walker:move_to(vec3(6, 0, 0))
      scene.until_arrived({ walker }, 600, function()
        most = math.max(most, walker:position().y)
        assert.not_equal("unreachable", walker:move_status())
      end)
      assert.near(highest, most, 0.01)
      stays_up(walker)
    end
  end)

  it("goes to a point on a platform from afar", function()
    for _, floor in ipairs({ scene.floor, decks.chasm }) do
      floor()
      local platform = decks.platform(vec3(-4, 0.25, 0))
      local walker = decks.rider("walker", vec3(-14, 0, 6))
      walker:move_to(vec3(-3, 0.25, 0))
      scene.until_arrived({ walker }, 600, function()
        assert.not_equal("unreachable", walker:move_status())
      end)
      assert.equal(platform, walker:platform())
      decks.near(vec3(-3, 0.25, 0), walker:position(), 0.15)
    end
  end)

  it("does not arrive where a platform was when it set out", function()
    local platform = decks.platform(vec3(-4, 0, 0))
    local walker = decks.rider("walker", vec3(-14, 0, 6))
    walker:move_to(vec3(-3, 0, 0))
    step(10)
    platform:teleport(vec3(0, 9, 0))
    step(400)
    assert.equal("unreachable", walker:move_status())
  end)

  it("boards by move, and only where a deck is", function()
    local platform = decks.platform(vec3(-4, 0, 0))
    local lucky, other =
      decks.rider("walker", vec3(-9, 0, 0)), decks.rider("walker", vec3(-9, 0, 5))
    lucky:move(vec3(1, 0, 0))
    other:move(vec3(1, 0, 0))
    step(300)
    assert.same({ lucky }, platform:riders())
    assert.is_true(lucky:position().x > -2.5 and other:position().x < -6)
  end)

  it("is guided aboard with a dozen others, and keeps its goal", function()
    local ferry, walkers = decks.platform(vec3(-4, 0, 0), { speed = 4 }), {}
    for i = 0, 11 do
      local offset = vec3(math.floor(i / 4) - 1, 0, i % 4 - 1.5) * 0.9
      walkers[i + 1] = decks.rider("walker", vec3(-9, 0, 0) + offset)
      walkers[i + 1]:move_to(vec3(12, 0, 0) + offset)
      walkers[i + 1]:guide(vec3(-4, 0, 0) + offset)
    end
    step(240)
    assert.equal(12, #ferry:riders())
    assert.equal("moving", walkers[1]:move_status())
    ferry:move_to(vec3(4, -0.25, 0))
    step(130)
    for _, walker in ipairs(walkers) do
      walker:guide(nil)
    end
    scene.until_arrived(walkers, 900, stays_up)
  end)

  it("is not left in the air by a platform that goes as it steps on", function()
    for ticks = 40, 90, 5 do
      decks.chasm()
      local platform = decks.platform(vec3(-3.8, 0, 0))
      local walker = decks.rider("walker", vec3(-8, 0, 0))
      walker:move(vec3(1, 0, 0))
      step(ticks)
      platform:move_to(vec3(0, -0.25, 0), 6)
      step(90)
      stays_up(walker)
      assert.is_true(walker:platform() == platform or walker:position().x <= -6)
    end
  end)
end)
