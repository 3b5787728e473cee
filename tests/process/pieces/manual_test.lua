local support = require "support"

describe("the manual's page on pieces", function()
  local folder
  before_each(function()
    folder = support.folder()
    local blocks = {}
    for block in support.read("docs/pieces.md"):gmatch("```lua\n(.-)```") do
      table.insert(blocks, block)
    end
    folder:mod("wolves", {
      ["assets/levels/vault.lua"] = blocks[1],
      ["scripts/enemies/spring.lua"] = blocks[#blocks],
    }, 'dependencies = { "base" }')
  end)
  after_each(function()
    folder:remove()
  end)

  it("has a level that plays as it says, and a piece that heals", function()
    local output = folder:sim("--mod wolves", function()
      local function use_from(position)
        world.player():teleport(position)
        sim.input({ use = true })
        sim.step(2)
        sim.input({ use = false })
        sim.step(120)
      end
      world.load("wolves:vault")
      use_from(vec3(0, 0, 5))
      io.write(world.find("gate"):state(), " ")
      use_from(vec3(0, 0, -5.5))
      for _, chicken in ipairs(world.actors({ type = "base:chicken" })) do
        chicken:hurt(100)
      end
      use_from(vec3(-4, 0, 0))
      use_from(vec3(0, 0, 5))
      world.player():hurt(50)
      world.spawn("wolves:spring", world.player():position())
      sim.step(90)
      io.write(world.find("gate"):state(), " ", world.player():health())
    end)
    assert.equal("shut open 60", output)
    assert.same({ "", "", 0 }, { folder:run("check wolves") })
  end)
end)
