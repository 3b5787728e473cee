local support = require "support"
local contains, quote = support.contains, support.quote

local FLOOR = [[
{
"classname" "worldspawn"
{
( -64 0 0 ) ( -64 1 0 ) ( -64 0 1 ) a 0 0 0 1 1
( 0 -64 0 ) ( 0 -64 1 ) ( 1 -64 0 ) a 0 0 0 1 1
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) a 0 0 0 1 1
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1
( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) a 0 0 0 1 1
( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) a 0 0 0 1 1
}
}]]

describe("the tools", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("run only the specs that a filter names", function()
    folder:write("a_spec.lua", function()
      describe("a wolf", function()
        it("bites (hard)", function() end)
        it("runs", function() end)
      end)
      describe("a bear", function()
        setup(error)
        it("sleeps", error)
      end)
    end)
    for filter, passed in pairs({
      wolf = 2,
      ["'(hard'"] = 1,
      ["'wolf runs'"] = 1,
      ["'^a w.*s$'"] = 1,
      ["runs --filter bites"] = 2,
    }) do
      assert.same(
        { passed .. " passed, 0 failed\n", "", 0 },
        { folder:run("test . --filter " .. filter) }
      )
    end
    assert.same(
      { "", 'aggro: no spec has "fox" in its name\n', 1 },
      { folder:run("test . --filter fox") }
    )
  end)

  it("test a zip and a folder of mods, but not a mod that is kept within another", function()
    for _, name in ipairs({ "a", "b" }) do
      folder:mod(name, {
        ["scripts/init.lua"] = 'aggro.enemy("wolf")',
        ["tests/help.lua"] = 'return "wolf"',
        ["tests/a_spec.lua"] = function()
          it("spawns", function()
            aggro.world.spawn(require "help", vec3())
          end)
        end,
        ["examples/c/mod.lua"] = 'return { name = "c" }',
        ["examples/c/tests/c_spec.lua"] = name == "a" and 'it("is not loaded", error)' or nil,
      })
    end
    assert.same({ "2 passed, 0 failed\n", "", 0 }, { folder:run("test .") })
    folder:shell("zip -qr b.zip b -x 'b/examples/*'")
    assert.same({ "1 passed, 0 failed\n", "", 0 }, { folder:run("test b.zip") })
  end)

  it("count a spec that calls pending as skipped, and run no more of it", function()
    folder:write("a_spec.lua", function()
      it("lacks its data", function()
        pending("no data")
        error("ran on")
      end)
      it("passes", function() end)
    end)
    assert.same(
      { "skipped a_spec.lua > lacks its data\n1 passed, 0 failed, 1 skipped\n", "", 0 },
      { folder:run("test .") }
    )
  end)

  it("write JUnit XML that holds any name and message", function()
    folder:write("a&b_spec.lua", function()
      it('<é> "passes" ]]>', function() end)
      it("fails \0\27\255", function()
        error("1 < 2 & \u{FFFF}\u{D800}\nmore", 0)
      end)
      pending("waits")
    end)
    folder:write("broken_spec.lua", "it(")
    local output, _, status = folder:run("test . --junit 'out put/r.xml'")
    assert.equal(1, status)
    assert.is_nil(output:find("\27"))
    for path, expected in pairs({
      ["concat(/*/@tests, /*/@failures, /*/@skipped, count(//testcase), count(//failure), count(//skipped))"] = "421421",
      ["//testsuite[1]/@name"] = "a&b_spec.lua",
      ["//testcase[1]/@name"] = '<é> "passes" ]]>',
      ["//testcase[2]/@name"] = "fails \u{FFFD}\u{FFFD}\u{FFFD}",
      ["contains(//failure/@message, '1 < 2 &')"] = "true",
      ["contains(//failure, 'more')"] = "true",
      ["substring(//testsuite[2]//failure, 1, 17)"] = "broken_spec.lua:1",
    }) do
      local found = folder:shell(
        ("xmllint --xpath %s 'out put/r.xml' 2>&1"):format(quote("string(" .. path .. ")"))
      )
      assert.equal(expected, (found:gsub("\n$", "")))
    end
  end)

  it("run the specs again at each save, and outlive a broken one", function()
    folder:mod("m", {
      ["scripts/init.lua"] = 'aggro.enemy("wolf", { health = 1 })',
      ["tests/a_spec.lua"] = function()
        it("is strong", function()
          assert.equal(2, aggro.world.spawn("wolf", vec3()):health())
        end)
      end,
    })
    folder:write("loose/b_spec.lua", "")
    local output = folder:shell(([[
      timeout 100 %s test m loose --watch --junit m/tests/r.xml >log 2>&1 & watcher=$!
      after() { until [ "$(grep -c '^Waiting' log)" -ge "$1" ] || ! kill -0 $watcher; do sleep 0.02; done; }
      touch log
      after 1; sed -i 's/= 1/= 2/' m/scripts/init.lua
      after 2; sed -i 's/return/retrun/' m/mod.lua
      after 3; sed -i 's/retrun/return/' m/mod.lua
      after 4; echo 'it("is new", function() end)' >new; mv new loose/b_spec.lua
      after 5; kill $watcher; wait; grep passed log]]):format(quote(support.aggro)))
    assert.matches(
      "^0 passed, 1 failed\n1 passed, 0 failed\n0 passed, %d failed\n1 passed, 0 failed\n2 passed, 0 failed\n$",
      output
    )
  end)

  it("list a model's size, clips and sockets", function()
    folder:write("a é.obj", "o wedge\nv -1 0 0\nv 2 0 0\nv 0 4 0.5\nf 1 2 3\n")
    local output = folder:run("model 'a é.obj'")
    contains(
      output,
      "Size: 3.00 wide, 4.00 high, 0.50 deep, in metres\nBounds: (-1.00, 0.00, 0.00) to (2.00, 4.00, 0.50)\nTriangles: 1\n\nClips: none\n"
    )
    folder:mod("m", { ["assets/models/arm.gltf"] = support.read("tests/spec/fixtures/arm.gltf") })
    output = folder:run("model --mod m m:models/arm.gltf")
    assert.matches("Clips:\n  swing +1%.00 s\n  lift +1%.00 s\n\nSockets:\n", output)
    assert.matches("\n  hand +%(0%.00, 1%.00, 1%.00%)\n$", output)
    contains(select(2, folder:run("model base:models/knihgt.glb")), 'did you mean "')
    folder:write("bad.glb", "not a model")
    local _, errors, status = folder:run("model bad.glb")
    contains(errors, "bad.glb")
    assert.equal(1, status)
  end)

  it("define each type for TrenchBroom, as a class that a map can place", function()
    folder:mod("m", {
      ["scripts/init.lua"] = function()
        aggro.enemy("wolf", {
          radius = 0.5,
          height = 1,
          bold = true,
          cry = 'a "howl"\n',
          tags = { "a", "b" },
          list = { 1 },
        })
        aggro.actor("big-door", { box = vec3(2, 3, 0.5), movement = "none" })
      end,
    })
    local output, errors, status = folder:run("fgd --mod m")
    assert.same({ "", 0 }, { errors, status })
    contains(
      output,
      [[
size(-16 -16 0, 16 16 32) = m__wolf : "m:wolf"
[
  bold(choices) : "bold" : "true" = [ "false" : "No" "true" : "Yes" ]
  cry(string) : "cry" : "a 'howl' "
  height(float) : "height" : "1"
  radius(float) : "radius" : "0.5"
  senses(string) : "senses" : "player"
  tags(string) : "tags" : "a,b"
  team(string) : "team" : "enemy"
]
]]
    )
    contains(output, 'size(-32 -8 0, 32 8 96) = m__big_door : "m:big-door"')
    assert.same({ "", "", 0 }, { folder:run("fgd --mod m -o a.fgd") })
    assert.equal(output, folder:read("a.fgd"))

    -- Every class is placed with all of its defaults written out, as TrenchBroom can do.
    local map, wanted = { FLOOR }, {}
    for class, name, body in output:gmatch('= ([%w_]+) : "([%w_-]+:[^"]*)"\n%[(.-)\n%]') do
      local keys = body
        :gsub('\n  [%w_]+%([%a_]+%) : %b""%f[\n\0]', "")
        :gsub('  ([%w_]+)%(%a+%) : %b"" : (%b"")[^\n]*', '"%1" %2')
      table.insert(map, ('{\n"classname" "%s"\n"origin" "0 0 0"%s\n}'):format(class, keys))
      table.insert(wanted, name)
    end
    folder:write("m/assets/levels/all.map", table.concat(map, "\n"))
    assert.is_true(#wanted > 10)
    assert.equal(table.concat(wanted, "\n") .. "\n", (folder:sim("--mod m", function()
      world.load("m:all")
      for _, actor in ipairs(world.actors()) do
        print(actor:type())
      end
    end)))
  end)
end)
