-- Mistakes that would otherwise pass in silence: what `aggro check` and the game say of each.
local source = require "source"
local support = require "support"
local contains, count = support.contains, support.count

describe("a mod", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function check(files, status)
    folder:mod("m", files, 'dependencies = { "base" }')
    local output, errors, got = folder:run("check m")
    assert.equal(status or 1, got, output .. errors)
    return output, errors
  end

  local function play(script)
    return select(2, folder:sim("--mod m", "floor() " .. source.text(script or "")))
  end

  local ENEMY = source.one_line(function()
    local e = aggro.enemy("e", { start = "s" })
    local s = {}
    e.states.s = s
  end) .. "\n"
  local SPAWN = source.text(function()
    world.spawn("m:e", vec3())
    sim.step(2)
  end)

  for code, part in pairs({
    ["function s.update() aggro.camera.set({}) end"] = "aggro.camera",
    ["local ui = aggro.ui function s.update() ui.text('a', 0, 0) end"] = "aggro.ui",
    ["function s.update() aggro.input.set('fire', true) end"] = "aggro.input.set",
  }) do
    it("is told that the view has " .. part, function()
      local advice = part .. " lives in the view, and not in the simulation"
      contains(check({ ["scripts/enemies/e.lua"] = ENEMY .. code }), "e.lua:2: " .. advice)
      contains(play(SPAWN), advice)
    end)
  end

  it(
    "is told what only the simulation has, in the view and the modules that it requires",
    function()
      local output = check({
        ["scripts/view/hud.lua"] = function()
          require "helper"
          aggro.on("frame", function()
            aggro.world.spawn("base:crate", vec3())
            aggro.world.player():hurt(1)
            print(aggro.world.player():health())
          end)
        end,
        ["scripts/helper.lua"] = function()
          return function()
            return aggro.nav.nearest(vec3())
          end
        end,
      })
      contains(output, "hud.lua:3: aggro.world.spawn lives in the simulation")
      contains(output, "hud.lua:4: actor:hurt lives in the simulation")
      contains(output, "helper.lua:2: aggro.nav lives in the simulation")
      assert.equal(3, count(output, "\n"))
      contains(play("sim.screenshot('a.png')"), "(aggro.world.spawn lives in the simulation")
    end
  )

  it("may share a module between the sides, or ask which it is on", function()
    check({
      ["scripts/init.lua"] = function()
        require "both"
        if aggro.ui then aggro.ui.size() end
      end,
      ["scripts/view/hud.lua"] = 'require "both"',
      ["scripts/both.lua"] = function()
        return {
          function()
            aggro.ui.size()
          end,
          function()
            aggro.emit("a")
          end,
        }
      end,
    }, 0)
  end)

  it("is told by check of a method that is called with a dot", function()
    local code = source.text(function(s)
      function s.update(self)
        self.face(aggro.world.player())
        self.stop(self)
      end
    end)
    assert.equal(
      "m/scripts/enemies/e.lua:3: actor:face is a method; call it with a colon, not a dot\n",
      (check({ ["scripts/enemies/e.lua"] = ENEMY .. code }))
    )
  end)

  it("is told of a marker past the end of its clip", function()
    local fault = 'm:e: the marker "hit" of "attack" is at 45 s, past the end of that clip at '
    local output = check({
      ["scripts/init.lua"] = function()
        aggro.enemy("e", {
          model = "base:models/knight.glb",
          markers = {
            attack = {
              first = 0,
              hit = 45,
            },
          },
        })
      end,
    })
    contains(output, folder:place("m/scripts/init.lua", "hit = 45") .. ": " .. fault)
    assert.equal(1, count(output, "\n"))
    contains(play(), "m/scripts/init.lua:1: " .. fault)
    contains(
      play(function()
        local props = { markers = { walk = { step = 9 } } }
        io.stderr:write(select(2, pcall(world.spawn, "base:knight", vec3(), props)))
      end),
      '"step" of "walk" is at 9 s'
    )
  end)

  it("may give a type another model, in which an inherited marker is too late", function()
    local output = check({
      ["scripts/init.lua"] = function()
        aggro.actor("a", { model = "base:models/knight.glb", markers = { idle = { blink = 0.1 } } })
        aggro.actor("slow", { markers = { idle = { blink = 60 } } })
        aggro.actor("b", { extends = "slow", model = "base:models/knight.glb" })
      end,
    }, 0)
    contains(output, 'init.lua:3: warning: m:b: the marker "blink" of "idle" is at 60 s')
    assert.equal("", play("world.spawn('m:b', vec3())"))
  end)

  for path, meant in pairs({
    ["scripts/enemies/guard.lua.txt"] = "guard.lua",
    ["scripts/enemies/deep/Guard.LUA.TXT"] = "Guard.LUA",
    ["scripts/init.lua.txt"] = "init.lua",
    ["scripts/view/hud.txt"] = "hud.lua",
    ["scripts/enemies/guard"] = "guard.lua",
  }) do
    it("is told why " .. path .. " does not run", function()
      local problem =
        "m/%s:1: this file does not run, since its name does not end in .lua; rename it to %s\n"
      assert.equal(problem:format(path, meant), (check({ [path] = ENEMY })))
      assert.equal(problem:format(path, meant), play())
    end)
  end

  it("is told of a spec or a manifest that is saved as text", function()
    contains(check({ ["tests/a_spec.lua.txt"] = "" }), "rename it to a_spec.lua")
    contains(folder:run("test m"), "rename it to a_spec.lua")
    folder:shell("mv m/mod.lua m/mod.lua.txt")
    for _, command in ipairs({ "check m", "check --mod m" }) do
      contains(select(2, folder:run(command)), "rename mod.lua.txt")
    end
  end)

  it("may keep notes and backups among its scripts", function()
    local files = { ["scripts/enemies/notes.txt"] = "See aggro.enemy for more." }
    for _, name in ipairs({ "e.lua", "e.lua~", "e.lua.bak", "old.lua.off" }) do
      files["scripts/enemies/" .. name] = ENEMY
    end
    assert.same({ "", "" }, { check(files, 0) })
  end)

  it("whose manifest is Mod.lua loads, and check reports the case", function()
    check({
      ["scripts/init.lua"] = ENEMY,
      ["tests/a_spec.lua"] = function()
        it("a", function()
          aggro.world.spawn("e", vec3())
        end)
      end,
    }, 0)
    folder:shell("mv m/mod.lua m/Mod.lua")
    assert.equal("", play(SPAWN))
    assert.equal("1 passed, 0 failed\n", (folder:run("test m")))
    local problem = "Mod.lua is in the wrong letter case: it should be mod.lua"
    contains(folder:run("check m"), problem)
    contains(folder:shell("cd m/scripts && " .. support.quote(support.aggro) .. " check"), problem)
  end)

  it("that is the 1,001st installed is named", function()
    folder:shell(
      [[for n in $(seq 1001 2001); do m=data/aggro/mods/m$n; echo $m; done | xargs mkdir -p
      for n in $(seq 1001 2001); do echo "return { name = 'm$n' }" >data/aggro/mods/m$n/mod.lua; done]]
    )
    local output, errors = folder:sim("", function()
      local all = aggro.mods()
      print(#all, all[#all].loaded)
    end)
    assert.equal("1002\tfalse\n", output)
    contains(errors, "mods/m2001 is left out, since there can be 1000 installed mods")
  end)

  it("is told of a folder that is too deep to be searched", function()
    local _, errors = check({ ["scripts/enemies/" .. ("a/"):rep(17) .. "e.lua"] = ENEMY }, 0)
    contains(errors, "is passed over: it is more than 16 folders deep")
  end)

  it("of thousands of types has each one's own mistake found", function()
    local output = check({
      ["scripts/init.lua"] = function()
        for i = 1, 3000 do
          aggro.enemy("k" .. i, { extends = "base:knight", speed = i / 100 })
        end
        local function state(plan)
          return {
            update = function(self)
              if self.props.phase == 2500 then return plan.to end
            end,
          }
        end
        for i = 1, 3000 do
          aggro.actor("s" .. i, { start = "a", phase = i }).states.a = state({ to = "nowhere" })
        end
        aggro.actor("t", { start = "a", phase = 2500 }).states.a = state({ to = "a" })
      end,
    })
    assert.matches('^m/scripts/init.lua:%d+: s2500 has no state "nowhere"\n$', output)
  end)

  it("that defines types without end is stopped", function()
    folder:mod("m", {
      ["scripts/init.lua"] = function()
        for i = 1, math.huge do
          aggro.actor("a" .. i)
        end
      end,
    })
    contains(play(), "this handler defined 20000 types")
  end)
end)
