local support = require "support"

local PRELUDE = 'local c = require "corridor" local at, door, of = c.at, c.door, c.of return '
local DOOR = "the way ends at base:door"

describe("aggro check", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  -- Each case is a level, and how the reason starts if its exit cannot be reached.
  local function expect(cases, script)
    local files = { ["scripts/init.lua"] = script }
    files["scripts/corridor.lua"] = support.read("tests/process/commands/fixtures/corridor.lua")
    for i, case in ipairs(cases) do
      files[("assets/levels/l%d.lua"):format(i)] = PRELUDE .. case[1]
    end
    folder:mod("m", files)
    local output, errors, status = folder:run("check m")
    assert.equal("", errors)
    for i, case in ipairs(cases) do
      local reason = output:match("/l" .. i .. "%.lua:1: [^\n]- the player's start: ([^\n]*)")
      assert.equal(
        case[2],
        reason and reason:sub(1, #(case[2] or reason)),
        case[1] .. "\n" .. output
      )
    end
    return output, status
  end

  it("reports an exit beyond what the player can jump, and where the way ends", function()
    local output, status = expect({
      { "of(8, 0)" },
      { "of(10, 0)", "the way ends at (19." },
      { "of(10, -6)" },
      { "of(0, 1.9)" },
      { "of(0, 2.4)", "the way ends at (19." },
      { "of(0, 2.4, { at('crate', 9, 0) })" },
      { "of(0, 5, { at('gate', 50, 5) }, { touch = false })", "the way ends at (19." },
    })
    support.contains(output, "the exit base:exit at (58.0, 0.0, 0.0) cannot be reached")
    assert.equal(1, status)
  end)

  it("follows keys and wires to doors", function()
    local lever = "at('switch', %d, 0, { target = 'd', event = '%s' })"
    local locked = "door(30, { name = 'd', locked = true })"
    expect({
      { "of(0, 0, { door(30, {}) })" },
      { "of(0, 0, { " .. locked .. " })", DOOR .. ' "d" at (30.0, 0.0, 0.0), which nothing' },
      { ("of(0, 0, { %s, %s })"):format(locked, lever:format(9, "unlock")) },
      { ("of(0, 0, { %s, %s })"):format(locked, lever:format(9, "use")), DOOR },
      { ("of(0, 0, { %s, %s })"):format(locked, lever:format(31, "unlock")), DOOR },
      { "of(0, 0, { door(30, { locked = true, health = 9 }) })" },
      { "of(0, 0, { door(30, { usable = false }) })", DOOR },
      { "of(0, 0, { door(30, { key = 'a' }), at('key', 9, 0, { item = 'a' }) })" },
      { "of(0, 0, { door(30, { key = 'a' }), at('key', 40, 0, { item = 'a' }) })", DOOR },
      { "of(0, 0, { door(30, { key = 'a' }) })" }, -- it is brought from another level
      { "of(0, 0, { at('key', 9, 8, { item = 'b' }) }, { key = 'b' })", 'its key "b" is given' },
    })
  end)

  it("follows lifts, platforms, teleporters and pushes", function()
    expect({
      { "of(0, 6, { at('lift', 18.5, 0, { rise = 5.75 }) })" },
      { "of(0, 6, { at('lift', 18.5, 0, { rise = 2 }) })", "the way ends" },
      { "of(25, 0, { at('platform', 22, -0.3, { stops = { vec3(43, -0.3, 0) } }) })" },
      { "of(25, 0, { at('platform', 22, -0.3, { stops = { vec3(25, -0.3, 0) } }) })", "the way" },
      { "of(25, 0, { at('teleporter', 9, 0, { to = vec3(50, 0, 0) }) })" },
      { "of(25, 0, { at('teleporter', 50, 0, { to = vec3(9, 0, 0) }) })", "the way ends" },
      { "of(0, 6, { at('push_zone', 18, 0, { push = vec3(0, 12, 0) }) })" },
      { "of(0, 6, { at('push_zone', 18, 0, { push = vec3(0, 4, 0) }) })", "the way ends" },
    })
  end)

  it("allows for what a script may do", function()
    local script = [[aggro.on("x", function(e) e.actor:teleport(aggro.world.find("d")) end)]]
    local output, status = expect({
      { "of(0, 0, { door(30, { name = 'd', locked = true }) })" },
      { "of(25, 0)", "the way ends" },
    }, script)
    support.contains(output, "warning: the exit")
    assert.equal(0, status)
  end)

  it("names the door of a map whose key has been taken out", function()
    local path = support.data("levels/e0m1.map") or pending("it needs AGGRO_TEST_DATA")
    folder:mod("m", { ["assets/levels/a.map"] = support.read(path):gsub("item_key2", "info_null") })
    support.contains(folder:run("check m"), 'whose key "gold_key" is given by nothing')
  end)

  for _, name in ipairs({ "e0m1.map", "e0m4.map", "start.map" }) do
    it("finds the way to the exits of " .. name, function()
      local path = support.data("levels/" .. name) or pending("it needs AGGRO_TEST_DATA")
      folder:mod("m", { ["assets/levels/" .. name] = support.read(path) })
      assert.is_nil(folder:run("check m"):match("[^\n]*cannot be reached[^\n]*"))
    end)
  end
end)
