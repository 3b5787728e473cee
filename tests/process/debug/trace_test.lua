-- `--trace FILE`
local json = require "dkjson"
local source = require "source"
local support = require "support"

local ENEMY = source.text(function()
  local e = aggro.enemy("e", { start = "calm", health = 10, movement = "none" })
  e.states.calm = { on = {
    poke = function()
      return "cross", "was poked"
    end,
  } }
  e.states.cross = {
    update = function(self)
      if self:health() < 10 then error("oh") end
    end,
  }
end)

describe("a trace", function()
  local folder

  before_each(function()
    folder = support.folder()
    folder:mod("a", { ["scripts/enemies/e.lua"] = ENEMY })
  end)
  after_each(function()
    folder:remove()
  end)

  -- Parses every line, and gives the last of each event's name or else of each kind.
  local function read()
    local last = {}
    for text in folder:read("t.jsonl"):gmatch("[^\n]+") do
      local line, stop, problem = json.decode(text)
      assert(line and stop == #text + 1 and utf8.len(text) and not text:find("%c"), problem or text)
      last[line.name or line.kind], line.cut = line, text:find("<cut>", 1, true) ~= nil
    end
    return last
  end

  it("tells an actor's story in order", function()
    folder:sim("--mod a --seed 7 --trace t.jsonl", function()
      floor()
      local e = world.spawn("a:e", vec3(1, 0, 2))
      sim.step(1)
      e:send(e, "poke", { hard = true })
      sim.step(1)
      e:hurt(4, nil, { kind = "fire" })
      sim.step(1)
      e:remove()
    end)
    local e = '"actor":{"id":1,"type":"a:e"}'
    local lines = {}
    for line in folder:read("t.jsonl"):gsub(e:gsub("%p", "%%%0"), "E"):gmatch("[^\n]+") do
      lines[#lines + 1] = line:gsub(',"data":.*', ""):gsub("oh.*", "oh")
    end
    assert.same({
      '{"tick":0,"kind":"start","version":1,"seed":7}',
      '{"tick":0,"kind":"spawn",E,"state":"calm","position":[1.0,0.0,2.0]}',
      '{"tick":1,"kind":"event",E,"name":"spawned"',
      '{"tick":2,"kind":"event",E,"name":"poke"',
      '{"tick":2,"kind":"state",E,"from":"calm","to":"cross","reason":"was poked","source":"a/scripts/enemies/e.lua:4"}',
      '{"tick":2,"kind":"damage",E,"amount":4,"health":6,"cause":"fire"}',
      '{"tick":3,"kind":"event",E,"name":"hurt"',
      '{"tick":3,"kind":"error",E,"message":"a/scripts/enemies/e.lua:9: oh',
      '{"tick":3,"kind":"remove",E}',
    }, lines)
    assert.is_true(read().poke.data.hard)
  end)

  it("is JSON whatever an event holds", function()
    folder:sim("--trace t.jsonl", function()
      floor()
      local loop, deep, wide = {}, {}, {}
      loop.again = loop
      for _ = 1, 5000 do
        deep = { deep }
      end
      for _ = 1, 15 do
        wide = { wide, wide, wide, wide, wide, wide }
      end
      local trap = setmetatable(
        {},
        { __index = error, __pairs = error, __len = error, __tostring = error }
      )
      aggro.emit("odd", {
        loop = loop,
        deep = deep,
        nan = 0 / 0,
        inf = -1 / 0,
        text = 'é"\n\0\255',
        f = print,
        trap = trap,
        keys = { [1.5] = 1, [true] = 2, [{}] = 3, ["a\0b"] = 4 },
        holes = { 1, nil, 3 },
      })
      aggro.emit("wide", { wide = wide })
      sim.step(1)
    end)
    local lines = read()
    local odd = lines.odd.data
    assert.same({ again = "<cycle>" }, odd.loop)
    assert.same({ "<nan>", "<-inf>", "<function>", {} }, { odd.nan, odd.inf, odd.f, odd.trap })
    assert.equal('é"\n\0' .. utf8.char(0xfffd), odd.text)
    assert.same({ ["1"] = 1, ["3"] = 3 }, odd.holes)
    assert.same({ 1, 2, 3 }, { odd.keys["1.5"], odd.keys["true"], odd.keys["{}"] })
    assert.is_true(lines.odd.cut and lines.wide.cut)
  end)

  it("changes nothing, and is the same each time", function()
    local script = source.text(function()
      floor()
      world.spawn("base:player", vec3())
      for i = 1, 3 do
        world.spawn("base:knight", vec3(i, 0, 6), { yaw = 180 })
      end
      sim.step(300)
      io.write(sim.hash(), tostring({}))
    end)
    local plain = folder:sim("", script)
    assert.equal(plain, (folder:sim("--trace t.jsonl", script)))
    local first = folder:read("t.jsonl")
    support.contains(
      first,
      '"to":"attack","reason":"in reach","source":"base/scripts/ai/chase.lua:'
    )
    folder:sim("--trace t.jsonl", script)
    assert.equal(first, folder:read("t.jsonl"))
  end)

  it("gives the line that changed the state, or else the callback's first line", function()
    folder:write("a/scripts/enemies/f.lua", function()
      local function helper(way)
        if way == 1 or way == 4 then return "b", way == 1 and "by a helper" or "x" end
        if way == 2 then return "b", "twice" end
        if way == 3 then return "b", "twice" end
      end
      local f = aggro.enemy("f", { start = "same", movement = "none" })
      f.states.b, f.states.c = {}, {}
      f.states.same = {
        update = function(self)
          if self.props.way == 1 then return "b" end
          if self.props.way == 2 then return "b" end
          if self.props.way == 3 then return "b", "why" end -- and not return "c"
          if self.props.way == 4 then return "c" end
        end,
      }
      f.states.hidden = {
        update = function(self)
          if self.props.way == 1 then return "b" end
          return self.props.way == 2 and "b" or "c"
        end,
      }
      f.states.helped = {
        update = function(self)
          return helper(self.props.way)
        end,
      }
      f.states.running = {
        run = function(self)
          self:wait(0)
          if self.props.way == 1 then self:go("b") end
          if self.props.way == 2 then return "b" end
        end,
      }
    end)
    local cases = {
      { "same", 1, 9 },
      { "same", 2, 9 },
      { "same", 3, 12 },
      { "same", 4, 13 },
      { "hidden", 2, 17 },
      { "hidden", 3, 19 },
      { "helped", 1, 2 },
      { "helped", 3, 24 },
      { "running", 1, 30 },
      { "running", 2, 31 },
    }
    local expected, found = {}, {}
    for id, case in ipairs(cases) do
      expected[id] = "a/scripts/enemies/f.lua:" .. case[3]
    end
    folder:sim("--mod a --trace t.jsonl", function()
      floor()
      for _, case in ipairs(cases) do
        world.spawn("a:f", vec3(), { start = case[1], way = case[2] })
      end
      sim.step(4)
    end)
    for text in folder:read("t.jsonl"):gmatch("[^\n]+") do
      local line = json.decode(text)
      if line.kind == "state" then found[line.actor.id] = line.source end
    end
    assert.same(expected, found)
  end)

  it("is written by specs too", function()
    folder:write("a/tests/e_spec.lua", function()
      it("spawns", function()
        aggro.world.spawn("a:e", vec3())
        aggro.sim.step(1)
      end)
    end)
    assert.equal(0, select(3, folder:run("test --trace t.jsonl a")))
    assert.equal("a:e", read().spawn.actor.type)
  end)

  it("names a file that cannot be written, and runs nothing", function()
    folder:write("s.lua", 'io.write("ran")')
    for path, why in pairs({ ["no/t.jsonl"] = "No such file", ["/dev/full"] = "No space left" }) do
      local output, errors, status = folder:run("sim --trace " .. path .. " s.lua")
      assert.same({ "", 1 }, { output, status })
      support.contains(errors, ("cannot write the trace to %s: %s"):format(path, why))
    end
  end)
end)
