-- Those in a crowd share poses in the renderer, but only with others that look the same.
local studio = require "studio"
local support = require "support"

local function low()
  shots[1] = function()
    graphics.quality("low")
  end
end

-- More than have poses of their own, half of them red and half green, all on one spot.
local function crowd(dress)
  stage({ ambient = "#ffffff" })
  for i = 1, 120 do
    local green = i % 2 == 0
    local props = { model = "base:models/knight.glb", yaw = 90, scale = 2, solid = false }
    props.tint = green and "#00ff00" or "#ff0000"
    dress(world.spawn("thing", vec3(0, green and 2 or -3, 0), props), green)
  end
  sim.step(70)
  shot()
end

describe("a crowd's shared poses", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  -- How many pixels the green are to the left of the red, which is towards +X.
  local function green_lead()
    local picture = studio.picture(folder, 1)
    local _, red_x = picture:count(function(red, green)
      return red > green + 40
    end)
    local _, green_x = picture:count(function(red, green)
      return green > red + 40
    end)
    return red_x - green_x
  end

  it("have a clip's travel only for those without root motion", function()
    studio.run(folder, low, function()
      crowd(function(actor, green)
        actor:play("death", { loop = false, root_motion = green })
      end)
    end)
    assert.near(2 * 0.65 * 18, green_lead(), 5)
  end)

  it("keep each attachment's placement", function()
    studio.run(folder, low, function()
      crowd(function(actor, green)
        actor:attach("base:models/knight.glb", "root", { offset = vec3(0, 0, green and 1 or -1) })
      end)
    end)
    assert.near(2 * 18, green_lead(), 5)
  end)
end)
