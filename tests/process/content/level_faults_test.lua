-- What a level's author would take for granted.
local maps = require "maps"
local support = require "support"
local brush, entity, contains = maps.brush, maps.entity, support.contains

local HERE = support.project .. "/tests/process/content/fixtures/level_faults/"

describe("a level", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function sim(script, argument)
    folder:write(script, support.read(HERE .. script))
    local output, errors, status = folder:run(("sim %s %s"):format(script, argument or ""))
    assert.equal(0, status, errors)
    return output, errors
  end

  for texture, stops in pairs({
    clip = "false\tfalse\ttrue\n",
    ["common/playerclip"] = "false\tfalse\ttrue\n",
    weapclip = "true\ttrue\ttrue\n",
    sky1 = "true\ttrue\ttrue\n",
  }) do
    it("knows what a wall of " .. texture .. " stops", function()
      local wall = brush(-16, -320, 0, 16, 320, 128, texture)
      folder:write("wall.map", entity("worldspawn", { maps.FLOOR, wall }))
      assert.equal(stops, (sim("clip.lua")))
    end)
  end

  it("names a setting that it cannot use, unless another game may mean it", function()
    folder:write(
      "wall.map",
      entity("worldspawn", { maps.FLOOR, slope = "steep", fog = "0.1 1 1 1" })
    )
    local _, errors = sim("clip.lua")
    contains(errors, 'wall.map: "slope" is ignored: it must be a number from 0 to 80, not "steep"')
    assert.equal(1, support.count(errors, "warning"))
  end)

  it("names a link that goes through a wall", function()
    contains(select(2, sim("links.lua")), "links[2] cannot be used")
  end)

  for _, way in ipairs({ "load", "reload" }) do
    it("gives up a crate and a flyer that an edit has walled in, at a " .. way, function()
      assert.equal("true\ntrue\ntrue\nvec3(9, 2, 0)\n", (sim("walled_in.lua", way)))
    end)
  end

  for name, case in pairs({
    ["under its roof"] = { brush(-330, -330, 128, 330, 330, 144), "height 0.0\n" },
    ["above a small cellar"] = { brush(-900, -900, 128, 900, 900, 144), "height 4.5\n" },
  }) do
    it("with no start puts the player " .. name, function()
      folder:write("room.map", entity("worldspawn", { maps.FLOOR, case[1] }))
      local mod = support.quote(HERE .. "say_start")
      contains(select(2, folder:run("play --level room.map --mod " .. mod)), case[2])
    end)
  end
end)
