-- `aggro.debug` and the inspector.
local Desktop = require "desktop"
local source = require "source"
local support = require "support"

local ENEMY = source.text(function()
  local e = aggro.enemy("e", {
    start = "calm",
    health = 10,
    hearing_range = 9,
    sight_range = 10,
    sight_fov = 90,
    sight_fov_vertical = 60,
    eye = 1,
  })
  e.states.calm = {
    update = function(self)
      aggro.debug.note(self, "%.1f m short, %d%% sure", 2.25, 80)
      aggro.debug.note(self, "%d is no whole number", 0.5)
      if self.data.bored then return "cross", "bored" end
      if self.data.poked then return "cross", "poked" end
    end,
  }
  e.states.cross = {
    run = function(self)
      self:wait(0.05)
      self:go("calm", "why " .. "not")
    end,
  }
  aggro.enemy("cub", { extends = "e", health = 3 })
  aggro.actor("screen", { box = vec3(2, 3, 0.2), blocks_sight = true, movement = "none" })
end)

local PATCH = source.text(function()
  local e = aggro.patch("a:e")
  e.props.hearing_range = 12
  function e.on.heard() end
end)

-- Calls the view's next function.
local function look()
  assert(sim.screenshot("s.png"))
end

describe("aggro.debug", function()
  local folder

  before_each(function()
    folder = support.folder()
    folder:mod("a", { ["scripts/enemies/e.lua"] = ENEMY })
  end)
  after_each(function()
    folder:remove()
  end)

  -- Gives what the view's functions and the script printed.
  local function run(steps, script)
    folder:mod("b", {
      ["scripts/init.lua"] = PATCH,
      ["scripts/view/probe.lua"] = function()
        local at = 0
        aggro.on("frame", function()
          aggro.window.resize(320, 180)
          at = at + 1
          steps[math.min(at, #steps)](aggro.world.find("e"))
        end)
      end,
    }, 'dependencies = { "a", "base" }')
    local output, log = folder:sim("--mod a --mod b", function()
      world.load({
        boxes = {
          { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) },
          { min = vec3(4, 0, 4), max = vec3(8, 3, 5) },
        },
      })
      script()
    end)
    return log, output
  end

  it("measures why an actor cannot see, or get there", function()
    local log = run({
      function(e)
        local function why(place)
          local s = aggro.debug.sight(e, place)
          print(
            s.visible,
            s.why,
            s.by and ("%.1f"):format(s.by),
            s.actor and s.actor:type(),
            s.position and ("%.1f"):format(s.position.z),
            s.triangle and s.triangle[1].x + s.triangle[2].x + s.triangle[3].x
          )
        end
        why(vec3(0, 1, 5))
        why(vec3(0, 0, 12.3))
        why(vec3(0, 0, 5):rotated(59) + vec3(0, 1, 0))
        why(vec3(0, 4, 3))
        why(vec3(6, 1, 7))
        why(vec3(-3, 1, 6))
        print(
          aggro.debug.goal(e).why,
          aggro.debug.goal(aggro.world.find("lost")).why,
          aggro.debug.goal(aggro.world.find("fine")).why,
          aggro.debug.goal(aggro.world.find("idle"))
        )
      end,
    }, function()
      world.spawn("a:screen", vec3(-1.5, 0, 3))
      local e = world.spawn("a:e", vec3(), { name = "e", speed = 0, turn_speed = 0 })
      world.spawn("a:e", vec3(-9, 0, 0), { name = "idle" })
      world.spawn("a:e", vec3(-12, 0, 0), { name = "fine" }):move_to(vec3(-12, 0, 9))
      world.spawn("a:e", vec3(-15, 0, 0), { name = "lost" }):move_to(vec3(-50, 0, 0))
      e:move_to(vec3(-6, 0, 0))
      e:set("movement", "none")
      e:move_to(vec3(-6, 0, 0))
      sim.step(3)
      look()
    end)
    assert.equal(
      "true nil nil nil nil nil\nfalse range 2.3 nil nil nil\nfalse cone 14.0 nil nil nil\n"
        .. "false above 15.0 nil nil nil\nfalse level nil nil 4.7 12.0\n"
        .. "false actor nil a:screen 2.9 nil\nimmobile no footing nil nil\n",
      (log:gsub("\t", " "))
    )
  end)

  it("gives the lines behind changes and notes, what was heard, and the cost", function()
    local log, output = run({
      function(e)
        aggro.debug.watch(e)
      end,
      function(e)
        for _, c in ipairs(aggro.debug.history(e)) do
          print(c.to, c.reason, c.source)
        end
        for _, n in ipairs(aggro.debug.notes(e)) do
          print(n.tick, n.text, n.source)
        end
        local event, places, cost =
          aggro.debug.events(e)[1], aggro.debug.scores(e), aggro.debug.cost()
        print(
          event.name,
          event.tick,
          event.position.x,
          #places,
          places[1].refused,
          places[2].chosen,
          places[2].score
        )
        print(cost.ticks, #cost.recent, cost.recent[1] > 0)
        for _, c in ipairs(cost.callbacks) do
          print(c.name, c.calls)
        end
      end,
    }, function()
      local e = world.spawn("a:e", vec3(), { name = "e" })
      look()
      sim.step(1)
      e.data.poked = true
      sim.step(1)
      e.data.poked = nil
      world.noise(vec3(3, 0, 0), 20)
      sim.step(5)
      aggro.debug.score(e, {
        { point = vec3(), score = 2, refused = true },
        "junk",
        { point = vec3(1, 0, 0), score = 1 },
      }, vec3(1, 0, 0))
      look()
      for key in pairs(e:history()[1]) do
        io.write(key, " ")
      end
    end)
    assert.equal(
      "cross poked a/scripts/enemies/e.lua:15\ncalm why not a/scripts/enemies/e.lua:21\n"
        .. "7 %d is no whole number 0.5 a/scripts/enemies/e.lua:13\n"
        .. "7 2.2 m short, 80% sure a/scripts/enemies/e.lua:12\n"
        .. "heard 3 3.0 2 true true 1.0\n7 7 true\nupdate 4\nrun 2\non.heard 1\n",
      (log:gsub("\t", " "))
    )
    assert.equal("from reason tick to ", output)
  end)

  it("says which mod wrote what, through parents and patches", function()
    local log = run({
      function(e)
        local all = aggro.debug.authors(e)
        local wanted = { health = 1, hearing_range = 1, sight_fov = 1, speed = 1 }
        for _, c in ipairs(all.props) do
          if wanted[c.name] then print(c.name, c.mod, c.type, c.patched, c.source) end
        end
        for _, c in ipairs(all.handlers) do
          print(c.name, c.mod, c.source)
        end
      end,
    }, function()
      world.spawn("a:cub", vec3(), { name = "e", speed = 1 })
      look()
    end)
    assert.equal(
      [[
speed nil nil nil nil
health a a:cub false a/scripts/enemies/e.lua:24
hearing_range b a:e true b/scripts/init.lua:2
sight_fov a a:e false a/scripts/enemies/e.lua:6
on.heard b b/scripts/init.lua:3
states.calm.update a a/scripts/enemies/e.lua:11
states.cross.run a a/scripts/enemies/e.lua:19
]],
      (log:gsub("\t", " "))
    )
  end)

  it("changes nothing, with every page and overlay on every actor", function()
    local function draw_all()
      local at = aggro.world.tick()
      local actors = aggro.world.actors()
      require("base:view.tools.inspector").select(actors[at % #actors + 1])
      local view = { page = at % 6 + 1, first = 1 }
      require("base:view.tools.inspector.overlays").draw(
        { Navmesh = true, Cones = true, Paths = true, Colliders = true, Places = true },
        actors[2]
      )
      for _, actor in ipairs(actors) do
        require("base:view.tools.inspector.why").draw(actor)
        for _, page in ipairs(require "base:view.tools.inspector.pages") do
          require("base:view.tools.inspector.rows").draw(
            page.rows(actor),
            view.first,
            { x = 0, y = 0, width = 350, height = 400 }
          )
        end
        for _, note in ipairs(aggro.debug.notes(actor)) do
          print((note.text:match("^[^:]*")))
        end
      end
    end
    local function script(looking)
      return function()
        local player = world.spawn("base:player", vec3(), { health = 500 })
        for i, name in ipairs({
          "knight",
          "knight",
          "knight",
          "robot",
          "troll",
          "brute",
          "stalker",
          "crate",
        }) do
          world.spawn(
            "base:" .. name,
            vec3(0, 0, 5):rotated(-40 * i),
            { yaw = 180 - 40 * i, attackers = 1 }
          )
        end
        local e = world.spawn("a:e", vec3(9, 0, 9))
        e.data.loop, e.data[e], e.data["\255"] = e.data, 0 / 0, ("é"):rep(999)
        for round = 1, 6 do
          sim.step(40)
          require("base:ai.places").cover(world.actors()[2], player)
          if round == 4 then world.actors()[3]:hurt(1000) end
          if looking then look() end
        end
        sim.step(60)
        io.write(sim.hash(), tostring({}), #sim.errors())
      end
    end
    local log, looked = run({ draw_all }, script(true))
    assert.equal(select(2, run({ draw_all }, script(false))), looked)
    support.contains(log, "No attack token\n")
    support.contains(log, "Cannot strike\n")
    assert.is_nil(log:find(".lua:", 1, true), log)
  end)
end)

describe("the inspector", function()
  local ZAP = source.text(function()
    aggro.input.action("zap", "0")
    aggro.patch("e").states.calm.update = function(self)
      if aggro.input.down("zap") and self.props.name == "far" then self:remove() end
    end
  end)
  local PROBE = source.text(function()
    local inspector = require "base:view.tools.inspector"
    aggro.on("frame", function()
      local picked, far = inspector.selected(), aggro.world.find("far")
      local x, y = aggro.camera.project(far and far:eye() or vec3())
      print(
        ("NOW return { picked = %q, open = %s, paused = %s, free = %s, x = %d, y = %d, range = %d }"):format(
          picked and picked.props.name or "",
          inspector.panel() ~= nil,
          aggro.game.pause(),
          not aggro.input.capture(),
          math.floor(x or 0),
          math.floor(y or 0),
          far and far.props.sight_range or 0
        )
      )
    end)
  end)

  it(
    "picks at the crosshair and with the pointer, and keeps its pick through a reload and a rewind",
    function()
      local desktop = Desktop("1280x720")
      finally(function()
        desktop:close()
      end)
      desktop.folder:mod("a", {
        ["scripts/enemies/e.lua"] = ENEMY,
        ["scripts/enemies/zap.lua"] = ZAP,
        ["scripts/view/probe.lua"] = PROBE,
      }, 'dependencies = { "base" }')
      desktop.folder:write("level.lua", function()
        return {
          boxes = { { min = vec3(-20, -1, -20), max = vec3(20, 0, 20), color = "#808080" } },
          spawns = {
            { type = "base:player", position = vec3() },
            { type = "a:e", position = vec3(0, 0, 4), props = { name = "near" } },
            { type = "a:e", position = vec3(4, 0, 9), props = { name = "far" } },
          },
        }
      end)
      desktop:play("--mod a --level level.lua")
      desktop:send("key F2")
      desktop:once("a pick", { picked = "near", open = true, paused = false })
      desktop:send("key F4")
      local facts = desktop:once("a free pointer", { paused = true, free = true })
      desktop:send(("mousemove %d %d click 1"):format(facts.x, facts.y))
      desktop:once("a click", { picked = "far", free = true })

      local function blue_floor()
        return desktop:share("b>r+0.15", "300x100+250+560") > 0.5
      end
      assert.is_false(blue_floor())
      desktop:send("key 1")
      desktop:eventually("the navmesh", blue_floor)

      desktop.folder:write(
        "a/scripts/enemies/e.lua",
        source.replace(ENEMY, "sight_range = 10", "sight_range = 11")
      )
      desktop:once("a reload", { range = 11, picked = "far" })
      desktop:send("key F4")
      desktop:once("play to go on", { paused = false, free = false })
      desktop:send("keydown 0")
      desktop:once("it to go", { picked = "", open = true })
      desktop:send("keyup 0 key t")
      desktop:once("the timeline", { paused = true })
      desktop:send("key Home")
      desktop:once("it to come back", { picked = "far" })
      desktop:send("mousemove 640 400 click 1")
      desktop:once("a click in the timeline", { picked = "near" })
      desktop:send("key F2")
      desktop:once("it to close", { open = false, paused = true })
      assert.is_nil(desktop:log():find(".lua:", 1, true), desktop:log())
    end
  )
end)
