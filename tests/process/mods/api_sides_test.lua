-- The API reference says on which side each function can be called. A mod looks for each on both.
local annotations = dofile("tools/docs/annotations.lua")
local support = require "support"

describe("the API reference", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("marks each function with the sides that really have it", function()
    local marked, names = {}, {}
    for _, entry in ipairs(annotations.read("bindings/types")) do
      if entry.kind == "function" then
        marked[entry.name] = entry.side or "unmarked"
        table.insert(names, entry.name)
      end
    end
    assert.equal("simulation", marked["Actor:move_to"])

    folder:copy("mods/fixtures/sides", "sides")
    folder:write("sides/scripts/names.lua", ("return %q"):format(table.concat(names, " ")))
    local output, errors, status = folder:run("test sides")
    assert.equal(0, status, output .. errors)

    local found = {}
    for side, name in errors:gmatch("(%a+) has (%S+)\n") do
      found[name] = found[name] and found[name] ~= side and "both" or side
    end
    assert.same(marked, found)
  end)
end)
