-- examples/lightfinger is a whole game in few lines, and its packed copy can be played through.
local shipped = require "shipped"
local support = require "support"

local GAME = support.quote(support.project .. "/examples/lightfinger")

describe("the example game", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("has under 400 lines of Lua besides its levels, with its specs and comments", function()
    local command = "cd %s && find . -name '*.lua' ! -path './assets/levels/*' -exec cat {} +"
    local lines = support.count(support.shell(command:format(GAME)), "\n")
    assert(lines > 0 and lines < 400, lines .. " lines")
  end)

  it("is played from its title to its ending once it is packed", function()
    shipped.pack(folder, GAME .. " -o out")
    assert.is_nil(folder:read("out/content/base/assets/levels/yard.lua"))
    local command = "out/lightfinger test --seed 2 --filter ending out/content/lightfinger"
    assert.same({ "1 passed, 0 failed\n", 0 }, { shipped.run(folder, command) })
  end)

  it("has the textures that their generator writes", function()
    local generator = support.quote(support.project .. "/tools/textures/lightfinger.lua")
    local command = "mkdir made && lua5.4 %s made && diff -r made %s/assets/textures"
    assert.same({ "", 0 }, { folder:shell(command:format(generator, GAME)) })
  end)
end)
