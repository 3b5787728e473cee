local support = require "support"

local DARK = "r < 0.5 && g < 0.5"

describe("the pieces' HUD", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("prompts only while there is something to use, and lists what is carried", function()
    folder:sim("", function()
      floor()
      local player = world.spawn("base:player", vec3())
      local switch = world.spawn("base:switch", vec3(1, 0, 1.5))
      sim.step(2)
      sim.screenshot("before.png")
      switch:send(switch, "disable")
      require("base:pieces.inventory").give(player, "gold_key")
      sim.step(2)
      sim.screenshot("after.png")
    end)
    local PROMPT, ITEMS = "24x24+646+416", "100x24+1150+678"
    assert.is_true(folder:share("before.png", DARK, PROMPT) > 0.3)
    assert.equal(0, folder:share("after.png", DARK, PROMPT))
    assert.equal(0, folder:share("before.png", DARK, ITEMS))
    assert.is_true(folder:share("after.png", DARK, ITEMS) > 0.3)
  end)
end)
