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

  local function expect(files, manifest, target)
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
    expect({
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
      expect({
        ["scripts/enemies/a.lua"] = [[
        local a = aggro.enemy("a", { start = "idle" })
        require "more.b"
        function a.on.sene(self) self:emit("howled") end --! warning: nothing sends the event "sene" (did you mean "seen"?)
        function a.on.hurt(self) self:after(1, "hurl") end
        function a.on.hurl() end
        function a.on.sent_by_some_other_mod() end
        function a.on.aggro() end
        a.states.idle = {
          on = {
            howld = function() end, --! warning: nothing sends the event "howld" (did you mean "howled"?)
            player_ded = function() end, --! warning: nothing sends the event "player_ded" (did you mean "player_died"?)
          },
        }
      ]],
        ["scripts/more/b.lua"] = "aggro.enemy('b', {})",
        ["scripts/enemy/c.lua"] = "aggro.enemy('c', {}) --! warning: this file never runs: move it into scripts/enemies/, or require it",
        ["scripts/spare.lua"] = "return {}",
      })
    end
  )

  it("finds unknown globals, however many constants a function has", function()
    local many = {}
    for i = 1, 300 do
      many[i] = ("'%d'"):format(i)
    end
    expect({
      ["scripts/enemies/a.lua"] = [[
        local range = 1 -- undefined_in_a_comment
        tally = 0
        local function f(agro, ...)
          for _, prnt in ipairs({ ... }) do print(prnt, agro, range, "in_a_string", tally, later) end
          do local inner = 1 end
          print(inner) --! there is no global "inner"
          aggro.wrold.player() --! aggro has no "wrold" (did you mean "world"?)
          aggro.world.palyer() --! aggro.world has no "palyer" (did you mean "player"?)
          print(aggro.storage.anything, aggro.world.data.anything, io)
          return os.time() --! warning: a mod has no "os"; it is nil
        end]],
      ["scripts/unused.lua"] = ("_G.later = { %s }\n"):format(table.concat(many, ","))
        .. [[return taly --! there is no global "taly" (did you mean "tally"?)]],
      ["scripts/view/hud.lua"] = [[
        aggro.on("frame", function() aggro.ui.text(tostrng(1), 0, 0) end) --! there is no global "tostrng" (did you mean "tostring"?)]],
    })
  end)

  it("finds transitions to no state, through helpers and the library too", function()
    expect({
      ["scripts/enemies/wolf.lua"] = [[
        local chase, tree = require "base:ai.chase", require "base:ai.tree"
        local wolf = aggro.enemy("wolf", { start = "prowl", afterwards = "slep" }) --! wolf has no state "slep" (did you mean "sleep"?)
        local function mood(who) return type(who) == "table" and who.mood or getmetatable(who) == "vec3" and who.y or "happy" end
        local function pick(self) return self.data.far and "sleep" or "atack" end --! wolf has no state "atack" (did you mean "attack"?)
        wolf.states.prowl = {
          update = function(self)
            if mood(self) == "happy" then self.data.note = "not a state" end
            if self.data.prey then return "chase", "a reason" end
            if self.data.a then self:go("flee") end --! wolf has no state "flee"
            if self.data.b then self:mvoe_to(self) end --! an actor has no "mvoe_to" (did you mean "move_to"?)
            if self.props.flies then return "soar" end
            return pick(self)
          end,
          on = { hurt = function() return "chace" end }, --! wolf has no state "chace" (did you mean "chase"?)
        }
        wolf.states.chase = chase.state({
          reached = "attack",
          lost = "prawl", --! wolf has no state "prawl" (did you mean "prowl"?)
        })
        wolf.states.attack = tree.state(tree.sequence({ chase.state({ reached = "success", lost = "gone" }) })) --! wolf has no state "gone"
        wolf.states.sleep = { run = function(self) self:wait(1) return self.props.afterwards end }]],
      ["scripts/enemies/squire.lua"] = [[
        local squire = aggro.enemy("squire", { extends = "base:knight" }) --! squire has no state "flee"
        squire.states.flee = nil]],
    })
  end)

  it("warns of states that nothing reaches, and only of those", function()
    expect({
      ["scripts/enemies/a.lua"] = [[
        local a = aggro.enemy("a", { start = "idle" })
        a.states.idle = { update = function(self) self.data.word = "ping" end }
        a.states.ping = { update = function() return "pong" end } --! warning: nothing leads to the state "ping" of a
        a.states.pong = { --! warning: nothing leads to the state "pong" of a
          update = function() return "ping" end,
        }
        for name in ("dead stunned placed summoned hurt"):gmatch("%a+") do a.states[name] = {} end
        function a.on.hurt() return "hurt" end
        aggro.on("stun", function(event) event.sender:go("stunned") end)
        aggro.on("summon", function() aggro.world.spawn("a", vec3(), { start = "summoned" }) end)

        local b = aggro.enemy("b", { start = "phase_1" })
        b.states.phase_1 = { update = function(self) return "phase_" .. self.data.phase end }
        b.states.phase_2 = {}

        local c = aggro.enemy("c", { start = "wait", data = { after = "act" } })
        c.states.wait = { update = function(self) return self.data.after end }
        c.states.act = {}

        local beast = aggro.enemy("beast", {})
        beast.states.roam = { update = function(self) self:play("walk") return "fight" end }
        local bear = aggro.enemy("bear", { extends = "beast", start = "roam", model = "base:models/troll.glb" })
        bear.states.fight = {}]],
      ["assets/levels/l.lua"] = [[return { boxes = { { min = vec3(-5, -1, -5), max = vec3(5, 0, 5) } },
        spawns = { { type = "a", position = vec3(0, 0, 0), props = { start = "placed" } } } }]],
    })
  end)

  for _, target in ipairs({ false, "m.zip" }) do
    it(
      "finds missing, broken and wrongly cased files in a " .. (target and "zip" or "folder"),
      function()
        expect({
          ["scripts/ai/flank.lua"] = "return {}",
          ["assets/models/Wolf.glb"] = support.read("assets/models/crate.glb"),
          ["assets/levels/den.lua"] = "return {}",
          ["scripts/enemies/a.lua"] = [[
          require "ai.Flank" --! "ai.Flank" is in the wrong letter case: the real name is scripts/ai/flank.lua
          aggro.enemy("a", {
            model = "models/wolf.glb", --! "models/wolf.glb" is in the wrong letter case: the real name is assets/models/Wolf.glb
          })
          local b = aggro.enemy("b", {
            model = "models/Wolg.glb", --! m has no model "models/Wolg.glb" (did you mean "models/Wolf.glb"?)
          })
          function b.on.hurt(self, event)
            self:sound("howling.ogg") --! m has no sound "howling.ogg"
            self:sound("sounds/swing.wav") --! m has no sound "sounds/swing.wav" (did you mean "base:sounds/swing.wav"?)
            self:sound("sounds/" .. event.kind .. "/x.ogg")
            self:sound(("sounds/%s.ogg"):format(event.kind))
            aggro.audio.play("sounds/clang.wav") --! m has no sound "sounds/clang.wav" (did you mean "base:sounds/clang.wav"?)
            self:sound("weather:sounds/rain.ogg")
            print("could not play sounds/x.ogg", pcall(require, "extras"), require "weather:rain")
            require "ai.flnak" --! m has no module "ai.flnak" (did you mean "ai.flank"?)
            aggro.world.load("Den") --! "Den" is in the wrong letter case: the real name is assets/levels/den.lua
            aggro.world.load("dem") --! there is no level "dem" (did you mean "m:den"?)
            aggro.world.spawn("base:knigt", vec3()) --! there is no type "base:knigt" (did you mean "base:knight"?)
          end
          aggro.enemy("c", { extends = "base:knight", sounds = { alert = "sounds/swing.wav" } })]],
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

  it("finds missing clips and sockets", function()
    expect({
      ["scripts/enemies/a.lua"] = [[
        local a = aggro.enemy("a", {
          model = "base:models/knight.glb", start = "roam",
          clips = { idle = "idle", walk = "wakl" }, --! a has no clip "wakl" (did you mean "walk"?)
          markers = { atack = { hit = 0.4 } }, --! a has no clip "atack" (did you mean "attack"?)
        })
        a.states.roam = require("base:ai.wander").state()
        function a.on.hurt(self, event)
          self:play("deth") --! a has no clip "deth" (did you mean "death"?)
          self:play("hit", { layer = "chets" }) --! a has no socket "chets" (did you mean "chest"?)
          self:attach("base:models/mace.glb", "hand_rihgt") --! a has no socket "hand_rihgt" (did you mean "hand_right"?)
          print(self:socket("tip"), self:socket("wing_tip_9")) --! a has no socket "wing_tip_9"
          if self:has_clip("dance") then self:play("dance") end
          event.source:play("whatever it has")
        end
        local b = aggro.enemy("b", { model = "base:models/crate.glb" })
        function b.on.hurt(self) self:set("model", "base:models/knight.glb") self:play("jog") end
        local c = aggro.enemy("c", {})
        function c.on.hurt(self) self:play("hit") end --! warning: c has no model, and so no clip "hit"]],
    })
  end)

  it("finds each prop that is of the wrong kind or misspelt", function()
    expect({
      ["scripts/enemies/a.lua"] = [[
        local a = aggro.enemy("a", {
          helth = 40, --! nothing reads the prop "helth" (did you mean "health"?)
          solid = "yes", --! m:a: "solid" must be true or false, not "yes"
          tags = "big", --! m:a: "tags" must be a table, not "big"
          mode = "read below", speeds = { 1 }, reach = 2, attack_1 = 1, attack_2 = 2,
        })
        function a.on.hurt(self) print(self.props.mode, self.props["speeds"], self.props.attack_1) end
        aggro.enemy("b", {
          extends = "base:knight",
          damge = 5, --! warning: nothing reads the prop "damge" (did you mean "damage"?)
          reach = "2", --! warning: "reach" is "2" here, in place of a number
        })
        local knight = aggro.patch("base:troll")
        knight.props.sped = 3 --! nothing reads the prop "sped" (did you mean "speed"?)]],
    })
  end)

  it("finds spawns and waypoints that are off the navmesh", function()
    expect({
      ["scripts/init.lua"] = [[aggro.enemy("bat", { movement = "fly" })]],
      ["assets/levels/l.lua"] = [[
        return {
          boxes = { { min = vec3(-10, -1, -10), max = vec3(10, 0, 10) }, { min = vec3(50, -1, 0), max = vec3(60, 0, 10) } },
          points = {
            post_1 = vec3(1, 0, 1),
            post_2 = vec3(0, 0, 90), --! the waypoint "post_2" at (0, 0, 90) is off the navmesh
            lamp = vec3(0, 70, 0), --! warning: the point "lamp" at (0, 70, 0) is off the navmesh
          },
          spawns = {
            { type = "base:player", position = vec3(0, 8, 0) },
            { type = "bat", position = vec3(0, 40, 0) },
            { type = "wlof", position = vec3(0, 0, 3) }, --! spawns[3]: there is no type "wlof"
            { type = "base:knight", position = vec3(-99, 0, 0.5) }, --! the spawn of base:knight at (-99, 0, 0.5) is off the navmesh
            { type = "base:knight", position = vec3(2, 0, 2), props = { waypoints = "post" } },
            { type = "base:knight", position = vec3(3, 0, 3), props = { sped = 1, waypoints = { --! nothing reads the prop "sped" (did you mean "speed"?)
              vec3(4, 0, 4),
              vec3(55, 0, 5), --! warning: base:knight cannot reach the waypoint at (55, 0, 5)
              vec3(0, -50, 0), --! the waypoint at (0, -50, 0) is off the navmesh
            } } },
          },
        }]],
      ["assets/levels/flat.lua"] = [[
        return { boxes = {
          { min = vec3(0, 0, 0), max = vec3(1, 1, 1) },
          { min = vec3(0, 0, 0), max = vec3(1, 0, 1) }, --! boxes[2]: "max" must be above "min" in x, y and z
        } }]],
    })
  end)

  it("says who wins where two mods replace the same thing", function()
    folder:mod("a", {
      ["scripts/init.lua"] = [[
      local knight = aggro.patch("base:knight")
      knight.props.health, knight.props.speed, knight.props.reach = 1, 3, 3
      function knight.on.hurt() end
      function knight.on.died() end
      function knight.states.flee.enter() end]],
    })
    folder:mod("b", {
      ["scripts/init.lua"] = [[
      local knight = aggro.patch("base:knight")
      local died = knight.on.died
      function knight.on.died(...) return died(...) end
      function knight.on.hurt() end
      knight.props.health, knight.props.speed, knight.props.damage = 2, 3, 3
      function knight.states.flee.enter() end]],
    })
    local line =
      "b/scripts/init.lua:%d: warning: a and b both replace %s of base:knight; b wins, as it loads later (the other is at a/scripts/init.lua:%d)\n"
    local wanted = line:format(4, "on.hurt", 3)
      .. line:format(5, "props.health", 2)
      .. line:format(6, "states.flee.enter", 5)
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
