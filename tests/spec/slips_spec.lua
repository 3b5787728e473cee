-- Slips of the hand that Lua itself would let pass.
local scene = require "scene"

describe("a slip", function()
  it("of a dot for a colon is named, though the argument is an actor", function()
    scene.floor()
    local hunter, prey = scene.actor(vec3()), scene.target(vec3(3, 0, 0))
    for _, name in ipairs({ "move_to", "distance_to", "can_see", "hurt", "go", "send", "play" }) do
      assert.error_matches(function()
        hunter[name](prey)
      end, "actor:" .. name .. ".* with a colon, not a dot")
    end
    assert.error_matches(function()
      hunter:move_to()
    end, "not nil$")
  end)

  it("of a comma for a point is named in a vec3", function()
    assert.error_matches(function()
      return vec3(table.unpack({ 2, 5, 0, 6 }))
    end, "vec3 takes three numbers.* comma")
    assert.error_matches(function()
      return vec3().rotated(vec3(), table.unpack({ 22, 5 }))
    end, "rotated takes one number.* comma")
  end)
end)
