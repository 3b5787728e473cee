local scene = require "spec.scene"
local step, events = aggro.sim.step, aggro.sim.events

describe("senses", function()
  local watcher

  before_each(function()
    scene.floor({ scene.box(2, 0, 4, 6, 3, 5) })
    watcher = scene.actor(
      vec3(0, 0, 0),
      { team = "enemy", sight_range = 15, sight_fov = 120, hearing_range = 8 }
    )
  end)

  it("say why something cannot be seen", function()
    assert.same({ true }, { watcher:can_see(vec3(0, 0, 10)) })
    assert.same({ false, "out of range" }, { watcher:can_see(vec3(0, 0, 15.1)) })
    assert.same({ true }, { watcher:can_see(vec3(0, 1, 5):rotated(-59)) })
    assert.same(
      { false, "outside the field of view" },
      { watcher:can_see(vec3(0, 1, 5):rotated(-61)) }
    )
    assert.same({ false, "blocked" }, { watcher:can_see(vec3(8, 1, 9)) })
    watcher:set("sight_through_walls", true)
    assert.is_true(watcher:can_see(vec3(8, 1, 9)))
    watcher:set("sight_fov_vertical", 60)
    assert.is_false(watcher:can_see(vec3(0, 6, 5)))
  end)

  it("tell once of sight beginning and ending, and remember where", function()
    local target = scene.target(vec3(0, 0, 9))
    step(10)
    assert.same({ target }, watcher:visible())
    target:teleport(vec3(8, 0, 9))
    step(30)
    assert.same({ { name = "seen", sender = watcher, actor = target } }, events("seen"))
    assert.same({ { name = "lost", sender = watcher, actor = target } }, events("lost"))
    assert.same({ vec3(0, 0, 9), 0.5 }, { watcher:last_seen(target) })
  end)

  it("lose one that dies", function()
    local target = scene.target(vec3(0, 0, 9))
    step()
    target:hurt(100)
    step(2)
    assert.equal(target, events("lost")[1].actor)
  end)

  it("notice only the teams that they are told to", function()
    local crowd = {}
    for i = 1, 40 do
      crowd[i] = scene.actor(vec3(-i / 10, 0, 5), { team = "sheep", movement = "none" })
    end
    step()
    assert.same({}, watcher:visible())
    watcher:set("senses", { "sheep" })
    step()
    assert.same(crowd, watcher:visible())
  end)

  it("are blocked by an actor that blocks sight", function()
    local target = scene.target(vec3(0, 0, 9))
    local door =
      scene.actor(vec3(0, 0, 4), { movement = "none", box = vec3(2, 3, 0.2), blocks_sight = true })
    assert.is_false(watcher:can_see(target))
    assert.is_true(watcher:can_see(door))
    door:set("blocks_sight", false)
    assert.is_true(watcher:can_see(target))
  end)

  it("hear within both the noise's radius and their own range", function()
    local source = scene.target(vec3(0, 0, -7))
    aggro.world.noise(vec3(0, 0, -7), 6)
    aggro.world.noise(vec3(0, 0, -9), 50)
    aggro.world.noise(vec3(0, 0, 0), 50, watcher)
    aggro.world.noise(vec3(0, 0, -7), 7.5, source)
    local heard = events("heard")
    assert.equal(1, #heard)
    assert.same({ watcher, source }, { heard[1].sender, heard[1].source })
    assert.same({ vec3(0, 0, -7), vec3(0, 0, -7) }, { heard[1].position, heard[1].from })
    assert.near(1 - 7 / 7.5, heard[1].loudness, 1e-6)
  end)
end)
