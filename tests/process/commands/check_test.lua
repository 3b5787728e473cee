local support = require "support"

-- In these files, `--! text` at the end of a line is all that `aggro check` must say of that line.
describe("aggro check", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  -- The mod has the files of a folder in fixtures/check/, and `files`.
  local function expect(fixture, files, manifest, target)
    files = files or {}
    local root = fixture and "tests/process/commands/fixtures/check/" .. fixture
    for path in
      (root and support.shell("find " .. root .. " -type f -printf '%P\\n'") or ""):gmatch("[^\n]+")
    do
      files[path] = support.read(root .. "/" .. path)
    end
    folder:mod("m", files, manifest)
    local wanted, status = {}, 0
    for path, text in pairs(files) do
      local number = 0
      for line in (text .. "\n"):gmatch("(.-)\n") do
        number = number + 1
        for message in (line:match("%-%-! (.*)") or ""):gmatch("[^|]+") do
          table.insert(wanted, ("%s/%s:%d: %s"):format(target or "m", path, number, message))
          status = message:find("^warning: ") and status or 1
        end
      end
    end
    assert.is_true(#wanted > 0)
    if target then folder:shell("zip -qr " .. target .. " m") end
    local output, errors, got = folder:run("check " .. (target or "m"))
    local lines = {}
    for line in output:gmatch("[^\n]+") do
      table.insert(lines, line)
    end
    table.sort(wanted)
    table.sort(lines)
    assert.equal(table.concat(wanted, "\n"), table.concat(lines, "\n"))
    assert.same({ "", status }, { errors, got })
  end

  it("is silent on the base game and the examples", function()
    local project = support.quote(support.project)
    assert.same({ "", "", 0 }, { folder:run(("check %s %s/examples"):format(project, project)) })
  end)

  it("finds every file's syntax error, and not what follows from them", function()
    expect(nil, {
      ["scripts/enemies/a.lua"] = "aggro.enemy('a', {})\nlocal x = = 1 --! unexpected symbol near '='",
      ["scripts/enemies/b.lua"] = "\nif x end --! 'then' expected near 'end'",
      ["scripts/unused.lua"] = "\239\187\191\r\nreturn ) --! unexpected symbol near ')'",
      ["scripts/view/hud.lua"] = "for 1 --! <name> expected near '1'",
      ["tests/a_spec.lua"] = "it(,) --! unexpected symbol near ','",
      ["assets/levels/bad.lua"] = "return { = } --! unexpected symbol near '='",
      ["assets/levels/good.lua"] = "return { spawns = { { type = 'a', position = vec3(0, 0, 0) } } }",
    })
  end)

  it(
    "warns of a handler that is nearly an event's name, and of a type that is never defined",
    function()
      expect("events")
    end
  )

  it("knows that `self and` never gives the actor", function()
    expect(nil, {
      ["scripts/enemies/a.lua"] = table.concat({
        "aggro.enemy('a', {}).on.spawned = function(self)",
        "  local items = self and self.data.items",
        "  print(items and items.stone or type(items) == 'table' and items.gem)",
        '  print((self or items).stone) --! an actor has no "stone" (did you mean "bone"?)',
        "end",
      }, "\n"),
    })
  end)

  it("finds unknown globals, however many constants a function has", function()
    local many = {}
    for i = 1, 300 do
      many[i] = ("'%d'"):format(i)
    end
    expect("globals", {
      ["scripts/unused.lua"] = ("_G.later = { %s }\n"):format(table.concat(many, ","))
        .. [[return taly --! there is no global "taly" (did you mean "tally"?)]],
    })
  end)

  it("finds transitions to no state, through helpers and the library too", function()
    expect("transitions")
  end)

  it("warns of states that nothing reaches, and only of those", function()
    expect("unreachable")
  end)

  for _, target in ipairs({ false, "m.zip" }) do
    it(
      "finds missing, broken and wrongly cased files in a " .. (target and "zip" or "folder"),
      function()
        expect("files", {
          ["assets/models/Wolf.glb"] = support.read("assets/models/crate.glb"),
        }, 'dependencies = { "? weather" }', target or nil)
      end
    )
  end

  it("names a sound and a model that cannot be read, and a file that is not UTF-8", function()
    folder:mod("m", {
      ["assets/sounds/a.ogg"] = "not a sound",
      ["assets/models/a.glb"] = "not a model",
      ["scripts/wide.lua"] = "\255\254r\0e\0",
      ["scripts/init.lua"] = 'return {\n"sounds/a.ogg",\n"models/a.glb" }',
    })
    local output, _, status = folder:run("check m")
    assert.matches(
      "^m/scripts/init.lua:2: [^\n]*a.ogg[^\n]*\nm/scripts/init.lua:3: [^\n]*a.glb[^\n]*\nm/scripts/wide.lua:1: it is UTF%-16[^\n]*\n$",
      output
    )
    assert.equal(1, status)
  end)

  it("reports once, at the file, a script that the game could not read", function()
    folder:mod("m", { ["scripts/enemies/e.lua"] = "\27Lua" })
    assert.equal(
      "m/scripts/enemies/e.lua:1: it is compiled Lua; only source text is loaded\n",
      (folder:run("check m"))
    )
  end)

  it("finds missing clips and sockets", function()
    expect("clips")
  end)

  it("finds each prop that is of the wrong kind or misspelt", function()
    expect("props")
  end)

  it("finds spawns and waypoints that are off the navmesh", function()
    expect("navmesh")
  end)

  it("says who wins where two mods replace the same thing", function()
    folder:mod("a", {
      ["scripts/init.lua"] = function()
        local knight = aggro.patch("base:knight")
        knight.props.health, knight.props.speed, knight.props.reach = 1, 3, 3
        function knight.on.hurt() end
        function knight.on.died() end
        function knight.states.flee.enter() end
      end,
    })
    folder:mod("b", {
      ["scripts/init.lua"] = function()
        local knight = aggro.patch("base:knight")
        local died = knight.on.died
        function knight.on.died(...)
          return died(...)
        end
        function knight.on.hurt() end
        knight.props.health, knight.props.speed, knight.props.damage = 2, 3, 3
        function knight.states.flee.enter() end
      end,
    })
    local line =
      "b/scripts/init.lua:%d: warning: a and b both replace %s of base:knight; b wins, as it loads later (the other is at a/scripts/init.lua:%d)\n"
    local wanted = line:format(6, "on.hurt", 3)
      .. line:format(7, "props.health", 2)
      .. line:format(8, "states.flee.enter", 5)
    for _, arguments in ipairs({ "a b", "--mod b --mod a", "a --mod b", "." }) do
      assert.same({ wanted, "", 0 }, { folder:run("check " .. arguments) })
    end
    assert.same({ "", "", 0 }, { folder:run("check a") })
  end)

  it("reports a mod that cannot load at its manifest", function()
    folder:mod("m", {}, 'dependencies = { "nowhere" }')
    local output, _, status = folder:run("check m")
    assert.matches('^m/mod.lua:1: [^\n]*"nowhere"[^\n]*\n$', output)
    assert.equal(1, status)
  end)

  it("checks the mod that the user is in, with paths from there", function()
    folder:mod(
      "m",
      { ["scripts/init.lua"] = "return function() return nothing end" },
      'level = "nowhere"'
    )
    assert.same(
      { '../mod.lua:1: there is no level "nowhere"\ninit.lua:1: there is no global "nothing"\n', 1 },
      { folder:shell(("cd m/scripts && %s check"):format(support.quote(support.aggro))) }
    )
  end)
end)
