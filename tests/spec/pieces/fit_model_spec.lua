local scene = require "spec.scene"

local function fitted(name, box, yaw)
  scene.floor()
  local props = { movement = "none", box = box, fit_model = true, model_yaw = yaw }
  props.model = ("models/pieces/%s.glb"):format(name)
  return (scene.actor(vec3(0, 0, 0), props))
end

describe("fit_model", function()
  it("carries sockets along, and follows a new box", function()
    local HEIGHT, FLAME = 1.9, 1.65
    local lamp = fitted("lamp", vec3(1, 2 * HEIGHT, 1))
    assert.near(2 * FLAME, lamp:socket("lit").y, 0.01)
    lamp:set("box", vec3(1, 3 * HEIGHT, 1))
    assert.near(3 * FLAME, lamp:socket("lit").y, 0.01)
  end)

  -- The torch lies along +Z, from -0.15 to 0.8, with its flame at 0.55.
  it("turns a model that is long the other way, unless model_yaw says how", function()
    local along = 4 * (0.7 / 0.95 - 0.5)
    assert.near(along, fitted("torch", vec3(1, 1, 4)):socket("lit").z, 0.01)
    assert.near(-along, fitted("torch", vec3(4, 1, 1)):socket("lit").x, 0.01)
    assert.near(along, fitted("torch", vec3(4, 1, 1), 90):socket("lit").x, 0.01)
  end)

  it("leaves a clip playing in the stretched model", function()
    local plain = fitted("checkpoint", vec3(1, 2, 1))
    plain:play("off", { fade = 0 })
    aggro.sim.step(2)
    local lowered = plain:socket("flag").y
    local tall = fitted("checkpoint", vec3(1, 6, 1))
    tall:play("off", { fade = 0 })
    aggro.sim.step(2)
    assert.near(3 * lowered, tall:socket("flag").y, 0.01)
    assert.is_true(lowered < 1)
  end)
end)
