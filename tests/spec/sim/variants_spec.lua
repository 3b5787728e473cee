local scene = require "spec.scene"

local KNIGHT = { "base:models/knight.glb" }

local function body(props)
  props.movement = props.movement or "none"
  return (scene.actor(vec3(), props))
end

-- Where a socket is at that moment of a clip.
local function place(actor, clip, seconds, socket)
  actor:play(clip, { from = seconds, speed = 0, fade = 0, loop = false, restart = true })
  return actor:socket(socket)
end

local function assert_close(a, b, within)
  assert.near(0, (a - b):length(), within)
end

before_each(scene.floor)

describe("actor:bone", function()
  it("names the nodes of a humanoid, and of nothing else", function()
    local knight = body({ model = "base:models/knight.glb" })
    assert.equal("forearm_left", knight:bone("left_lower_arm"))
    assert.equal("hips", knight:bone("hips"))
    assert.is_nil(knight:bone("left_toes"))
    for _, name in ipairs({ "wolf", "chicken", "scorpion", "robot", "crate" }) do
      assert.is_nil(body({ model = "base:models/" .. name .. ".glb" }):bone("head"))
    end
    assert.is_nil(body({}):bone("head"))
  end)

  it("suggests a part for a slip", function()
    assert.error_matches(function()
      body({}):bone("leftHand")
    end, 'no part "leftHand" (did you mean "left_hand"?)', nil, true)
  end)

  it("is overruled by `bones`, which may name the parts of any model", function()
    local knight = body({ model = "base:models/knight.glb", bones = { left_hand = "strap" } })
    assert.equal("strap", knight:bone("left_hand"))
    assert.equal("hand_right", knight:bone("right_hand"))
    local wolf = body({ model = "base:models/wolf.glb", bones = { head = "head" } })
    assert.equal("head", wolf:bone("head"))
    assert.is_nil(wolf:bone("hips"))
  end)
end)

describe("animations", function()
  it("leaves a clip that the model has", function()
    local files = { "base:models/brute.glb", "base:models/stalker.glb", "base:models/troll.glb" }
    local both = body({ model = "base:models/player.glb", animations = files })
    local own = body({ model = "base:models/player.glb" })
    assert.equal(place(own, "walk", 0.2, "foot_left"), place(both, "walk", 0.2, "foot_left"))
    assert.is_true(both:has_clip("smash"))
    assert.is_false(own:has_clip("smash"))
  end)

  it("keeps the feet of another build on the floor", function()
    local troll = body({ model = "base:models/troll.glb", animations = KNIGHT })
    local standing = place(troll, "idle", 0, "foot_left").y
    for seconds = 0, 0.8, 0.05 do
      local left = place(troll, "walk_90", seconds, "foot_left").y
      assert.near(standing, math.min(left, troll:socket("foot_right").y), 0.04)
    end
  end)

  it("measures a gait, and stretches it with the legs and the scale", function()
    local stalker = body({ model = "base:models/stalker.glb", animations = KNIGHT, scale = 2 })
    local speed, stretch = stalker:clip_stride("jog")
    assert.near(2 * 0.9 / 0.76, stretch, 0.02)
    assert.near(2.7 * stretch, speed, 0.1)
    assert.equal(0, (stalker:clip_stride("block")))
    assert.is_nil(stalker:clip_stride("walk"))
  end)

  it("can be set, and the actor keeps its clip and what it holds", function()
    local brute = body({ model = "base:models/brute.glb" })
    brute:attach("base:models/sword.glb", "hand_left")
    local hand = place(brute, "attack", 0.3, "hand_left")
    local tip = brute:socket("tip")
    brute:set("animations", KNIGHT)
    assert.is_true(brute:has_clip("block") and brute:has_socket("strap"))
    assert.equal("attack", brute:animation())
    assert_close(hand, brute:socket("hand_left"), 1e-5)
    assert_close(tip, brute:socket("tip"), 1e-5)
    brute:play("block")
    brute:set("animations", nil)
    assert.is_nil(brute:animation())
  end)
end)

describe("the knight's clips alone", function()
  it("give the library its roles, and keep a gait's feet from sliding", function()
    local cue = require "base:ai.cue"
    local actor =
      body({ model = "base:models/stalker.glb", animations = KNIGHT, movement = "walk" })
    actor:face(vec3(0, 0, 50))
    for _ = 1, 40 do
      actor:move(vec3(0, 0, -2))
      cue.loop(actor, "backoff")
      aggro.sim.step(1)
    end
    assert.equal("backpedal", actor:animation())
    local slowest = math.huge
    for _ = 1, 70 do
      local before = actor:socket("foot_left")
      actor:move(vec3(0, 0, -2))
      cue.loop(actor, "backoff")
      aggro.sim.step(1)
      slowest = math.min(slowest, (actor:socket("foot_left") - before):length() * 60)
    end
    assert.near(0, slowest, 0.1)
    cue.once(actor, "block")
    assert.equal("block", actor:animation())
  end)

  it("are not played for a mod that keeps its own data in `animations`", function()
    local actor = body({ model = "base:models/knight.glb", animations = { "idle", "walk" } })
    require("base:ai.cue").loop(actor, "idle")
    assert.is_nil(actor:animation())
  end)
end)

describe("model_yaw", function()
  for _, name in ipairs({ "knight", "rifle" }) do
    it("puts the sockets where turning the actor would: " .. name, function()
      local model, socket =
        "base:models/" .. name .. ".glb", name == "rifle" and "muzzle" or "strap"
      local within, whole =
        body({ model = model, model_yaw = 90 }), body({ model = model, yaw = 90 })
      assert_close(whole:socket(socket), within:socket(socket), 1e-5)
      assert_close(whole:socket_axes(socket), (within:socket_axes(socket)), 1e-5)
      assert_close(vec3(0, 0, 1), within:forward(), 1e-5)
    end)
  end

  it("turns the clips and the eye", function()
    local model = "base:models/robot.glb"
    local within = body({ model = model, model_yaw = -90, eye = "eye" })
    local whole = body({ model = model, yaw = -90, eye = "eye" })
    assert_close(whole:eye(), within:eye(), 1e-5)
    assert_close(place(whole, "death", 0.5, "eye"), place(within, "death", 0.5, "eye"), 1e-5)
  end)

  it("turns the zones of a model with no skeleton", function()
    local gate = body({ model = "base:models/rifle.glb", scale = 10, zones = true, model_yaw = 90 })
    local muzzle = gate:socket("muzzle") * 0.9
    assert.is_true(muzzle.x > 1)
    local hit = aggro.physics.raycast(muzzle + vec3(0, 0, 5), muzzle - vec3(0, 0, 5))
    assert.equal(gate, hit and hit.actor)
  end)
end)

it("a mod's own data under these names is left alone", function()
  local values =
    { 7, true, "wood", { "idle", "walk" }, { walk = "Walk" }, { { 1 }, vec3() }, print }
  for _, value in ipairs(values) do
    local props = { model = "base:models/knight.glb", animations = value, bones = value }
    props.texture, props.model_yaw = value, value ~= 7 and value or nil
    local knight = body(props)
    knight:set("bones", value)
    assert.equal("head", knight:bone("head"))
    assert.equal(type(value), type(knight.props.animations))
  end
end)
