local body = require "base:parts.body"
local scene = require "spec.scene"
local stage = require "spec.ai.stage"
local swing = require "combat.swing"
local step, events = aggro.sim.step, aggro.sim.events

local SWORD = "base:models/sword.glb"

describe("a weapon", function()
  before_each(function()
    scene.floor()
  end)

  it("is dropped at the size that it was held at, in a socket with a scale of its own", function()
    local actor = scene.actor(vec3(), {
      model = "spec/fixtures/giant_hand.gltf",
      scale = 0.02,
      weapons = { hand = SWORD },
    })
    body.take_weapons(actor)
    assert.near(2, actor:socket_scale("hand"), 1e-5)
    local length = (actor:socket("tip") - actor:socket("hand")):length()
    body.drop_weapons(actor)
    local sword = aggro.world.actors({ type = "dropped" })[1]
    assert.near(length, (sword:socket("tip") - sword:position()):length(), 1e-3)
  end)

  it("hits nobody if it is lost in the middle of a swing, which still ends", function()
    local foe = scene.target(vec3(0, 0, 1.2))
    local function update(self)
      if not self.data.over then self.data.over = swing.step(self, foe) end
    end
    local actor = stage.enemy({ update = update }, {
      model = "base:models/knight.glb",
      clips = { attack = "attack" },
      blade = { from = "hand_right", to = "tip" },
      windup = 0.45,
    }, foe)
    actor:attach(SWORD, "hand_right")
    step(20)
    assert.is_not_nil(actor.state_data.sweep)
    actor:set("model", "base:models/troll.glb")
    step(120)
    assert.same({ true, 0 }, { actor.data.over, #events("hurt") })
  end)
end)
