local support = require "support"

describe("the base game's models", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function validate(files)
    return support.shell(
      "NODE_PATH=.deps/node/node_modules node tools/models/validate.js " .. files .. " 2>&1"
    )
  end

  it("pass Khronos's validator with no error or warning", function()
    local files = support.shell("find assets -name '*.glb' | tr '\\n' ' '")
    assert.same({ support.count(files, ".glb") .. " checked\n", 0 }, { validate(files) })
  end)

  it("would not pass it with a joint that is no node", function()
    local knight = support.read("assets/models/knight.glb")
    folder:write("bad.glb", (knight:gsub('"joints":%[0,1,', '"joints":[999,', 1)))
    local output, status = validate(support.quote(folder.path .. "/bad.glb"))
    support.contains(output, "UNRESOLVED_REFERENCE")
    assert.equal(1, status)
  end)

  it("are, byte for byte, what their generators write", function()
    local path = support.quote(folder.path)
    local command =
      "mkdir %s/pieces %s/scenery && lua5.4 tools/models/make.lua %s && diff -r %s assets/models"
    assert.same({ "", 0 }, { support.shell(command:format(path, path, path, path) .. " 2>&1") })
  end)

  it("dress a level as the manual shows, and only its walls and floor are solid", function()
    local level = support.read("docs/enemies.md"):match("```lua\n(.-)```")
    folder:mod("castle", { ["assets/levels/keep.lua"] = level }, 'dependencies = { "base" }')
    local output = folder:sim("--mod castle", function()
      world.load("castle:keep")
      local through_brazier = aggro.physics.raycast(vec3(0, 1, 3), vec3(50, 1, 3))
      io.write(("%.2f %s"):format(through_brazier.position.x, #sim.errors()))
    end)
    assert.equal("12.00 0", output)
  end)
end)
