-- The arm's shoulder is 1 m up, and its hand 1 m ahead of that. In one second "swing" turns the
-- shoulder by 90 degrees, and "lift" raises the hand by 2 m.
local scene = require "spec.scene"
local step = aggro.sim.step

describe("animation", function()
  local arm, kind

  local function turned(degrees)
    return vec3(0, 1, 1):rotated(degrees)
  end

  before_each(function()
    scene.floor()
    arm, kind = scene.actor(vec3(0, 0, 0), {
      model = "spec/fixtures/arm.gltf",
      movement = "none",
      markers = { swing = { hit = 0.4, begin = 0 } },
    })
  end)

  it("moves a socket, at an even speed, and loops", function()
    assert.near(turned(0), arm:socket("hand"), 1e-4)
    for tick = 1, 75 do
      arm:play("swing")
      step()
      assert.near(turned(tick % 60 * 1.5), arm:socket("hand"), 1e-3)
    end
    arm:play("swing", { restart = true, fade = 0, speed = 2 })
    step(10)
    assert.near(turned(30), arm:socket("hand"), 1e-3)
  end)

  it("holds the last pose of a clip that does not loop", function()
    arm:play("swing", { loop = false })
    step(200)
    assert.near(turned(90), arm:socket("hand"), 1e-3)
    assert.same({ "swing", 1, true }, { arm:animation() })
  end)

  it("follows the actor's place, yaw and scale", function()
    arm:teleport(vec3(5, 0, 0))
    arm:set("yaw", 90)
    arm:set("scale", 2)
    arm:play("swing")
    step(30)
    assert.near(vec3(5, 0, 0) + turned(135) * 2, arm:socket("hand"), 1e-3)
  end)

  it("fades from one clip to the next", function()
    arm:play("swing", { loop = false })
    step(60)
    arm:play("lift", { speed = 0, fade = 0.5 })
    step(15)
    assert.near(turned(45), arm:socket("hand"), 1e-3)
  end)

  it("plays a layer over the body's clip, and gives the part back", function()
    arm:play("swing", { speed = 0.5 })
    arm:play("lift", { layer = "hand", loop = false, fade = 0 })
    step(30)
    assert.near(turned(22.5) + vec3(0, 1, 0), arm:socket("hand"), 1e-3)
    step(60)
    assert.near(turned(67.5), arm:socket("hand"), 1e-3)
  end)

  it("sends each marker once each time round", function()
    local log = {}
    kind.on.marker = function(_, event)
      table.insert(log, event.marker .. " " .. aggro.world.tick())
    end
    arm:play("swing")
    step(100)
    assert.same({ "begin 2", "hit 25", "begin 61", "hit 85" }, log)
  end)

  it("can be waited for", function()
    kind.states.act = {
      run = function(self)
        local from = aggro.world.tick()
        self:play("swing", { loop = false, speed = 2 })
        self:wait_animation()
        self.data.took = aggro.world.tick() - from
        self:wait(9)
      end,
    }
    arm:go("act")
    step(60)
    assert.equal(30, arm.data.took)
  end)

  it("carries an attached model, whose nodes become sockets", function()
    arm:attach("spec/fixtures/stick.gltf", "hand")
    arm:play("swing")
    step(30)
    assert.near(vec3(0, 1, 3):rotated(45), arm:socket("tip"), 1e-3)
    arm:attach(nil, "hand")
    assert.error_matches(function()
      arm:socket("tip")
    end, 'has no socket "tip"')
  end)

  it("suggests the nearest clip and socket", function()
    assert.error_matches(function()
      arm:play("swign")
    end, 'has no clip "swign" %(did you mean "swing"%?%)')
    assert.error_matches(function()
      arm:attach("spec/fixtures/stick.gltf", "hnad")
    end, 'did you mean "hand"')
    assert.error_matches(function()
      scene.actor(vec3(0, 0, 0)):play("swing")
    end, "has no model")
  end)

  it("carries a decal, until its time is up", function()
    aggro.fx.decal(vec3(0, 1, 0.4), vec3(0, 0, 1), { actor = arm, lifetime = 1 })
    arm:teleport(vec3(3, 0, 0))
    arm:set("yaw", 90)
    step(59)
    assert.near(vec3(3.4, 1, 0), aggro.sim.decals()[1].position, 1e-4)
    assert.near(vec3(1, 0, 0), aggro.sim.decals()[1].normal, 1e-4)
    step()
    assert.same({}, aggro.sim.decals())
  end)
end)
