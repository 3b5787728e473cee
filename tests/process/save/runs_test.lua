-- A `run` goes on across a save and a load.
local support = require "support"

-- Each notes what it does. Every line of a story must come on the same tick, however it is interrupted.
local STORIES = {
  loops = [[
    for wave = 1, 2 do
      for angle = 1.5, 0, -0.75 do note(wave, angle) self:wait(0.03) end
      local left = 2
      repeat left = left - 1 self:wait(0) until left == 0
      for index, name in ipairs({ "a", "b" }) do self:wait(0) note(index, name) end
      for key, value in pairs({ z = 1, a = 2, [3] = 3 }) do self:wait(0) note(key, value) end
      for _, value in pairs({ 7, 8 }) do self:wait(0) note(value) end
      for key in next, { x = 1, y = 2 } do self:wait(0) note(key) end
    end
    for word in ("one  two"):gmatch("%a*") do self:wait(0) note(word) end
    for _, code in utf8.codes("né") do self:wait(0) note(code) end
    local tries = 0
    ::again:: tries = tries + 1 coroutine.yield() note(tries)
    if tries < 3 then goto again end]],
  helpers = [[
    local function count(n) if n == 0 then return 0 end self:wait(0) return n + count(n - 1) end
    local function tail(...) return self:wait_until(...) end
    local function spread(first, ...) self:wait(0.03) return select("#", ...), first, ... end
    note(count(4), pause(self, "shared"), tail(function() return false end, 0.05))
    note(spread(1, nil, "x", nil))
    local list = { "a", pause(self, "b"), key = pause(self, "c"), spread("d", "e") }
    note(list.key, table.concat(list, ","), ("%s%s"):format("x" .. pause(self, "y"), pause(self, "z")))
    note(self:distance_to(vec3(0, 0, #pause(self, "four"))), vec3(1, 0, 0):dot(vec3(#pause(self, "ab"), 0, 0)))
    note(require("steps").pace(self, 2), require("late")(self))]],
  closures = [[
    local hits, bumps = 0, {}
    local function read() return hits end
    for i = 1, 3 do
      local own = i * 10
      bumps[i] = function() own, hits = own + 1, hits + 1 return own end
      self:wait(0)
    end
    self:wait_until(function() note(bumps[hits % 3 + 1]()) return hits >= 5 end)
    hits = hits + 100
    self:wait(0)
    note(hits, read(), bumps[1](), read(), hits)]],
  errors = [[
    note(pcall(function() self:wait(0.03) error("boom", 0) end))
    note(xpcall(function(a) note(pcall(self.wait, self, 0.03)) error(a, 0) end, function(e) return e .. "!" end, "x"))
    note(pcall(pcall, pause, self, "deep"))
    do
      local first <close> = setmetatable({}, { __close = function() note("first closed") end })
      local nothing <close> = nil
      for i in ipairs({}), { 1, 2 }, 0, setmetatable({}, { __close = function() note("loop closed") end }) do
        self:wait(0) note(i)
      end
      self:wait(0)
    end]],
  objects = [[
    local data, props, attack, list, ring = self.data, self.props, ATTACKS[2], self.props.list, {}
    local counter, mine = setmetatable({ n = 0 }, Counter), self.props.own
    ring.next, ring[ring], data.shared = ring, vec3(1, 2, 3), {}
    local shared = data.shared
    for _, item in pairs(list) do
      counter:add(self) shared.n = counter.n
      note(item[1], data == self.data, props == self.props, attack == ATTACKS[2], list == self.props.list, mine == self.props.own)
      note(ring.next[ring], self.data.shared.n, getmetatable(counter) == Counter, (pcall(table.insert, mine, 1)))
    end]],
  coroutines = [[
    local function numbers(n) for i = 1, n do coroutine.yield(i) end end
    local unstarted, ended = coroutine.create(numbers), coroutine.create(numbers)
    coroutine.resume(ended, 0)
    for i in coroutine.wrap(function() numbers(3) end) do self:wait(0) note(i) end
    note(coroutine.status(ended), coroutine.resume(unstarted, 2))
    self:wait(0)
    note(coroutine.resume(unstarted))
    for i in function(_, last) self:wait(0) return last < 3 and last + 1 or nil end, nil, 0 do note(i) end]],
  listeners = [[
    local heard, hook = 0, nil
    aggro.on("bell", function() heard = heard + 1 end)
    hook = aggro.on("bell", function() note("once") hook.cancel() end)
    local other = aggro.on("bell", function() note("other", heard) end)
    for round = 1, 4 do
      aggro.emit("bell") self:wait(0.03) note(heard)
      if round == 2 then other.cancel() end
    end]],
  waits = [[
    self:after(0.1, "ring", { tone = 3 })
    note(self:wait_event("ring").tone, self:wait_event("never", 0.05))
    self:play("hit", { loop = false, speed = 3 })
    self:wait_animation()
    note("played")
    self:move_to(vec3(0.3, 0, 0), { speed = 5 })
    note(self:wait_move())]],
}

local FILE = [[
  local ATTACKS, Counter = { { name = "jab" }, { name = "hook" } }, {}
  Counter.__index = Counter
  function Counter:add(actor) actor:wait(0) self.n = self.n + 1 end
  local function note(...)
    local words = table.pack(...)
    for i = 1, words.n do words[i] = tostring(words[i]) end
    aggro.storage.log = (aggro.storage.log or "") .. aggro.world.tick() .. ": " .. table.concat(words, " ") .. "\n"
  end
  local function pause(self, value) self:wait(0.03) return value end
  local teller = aggro.actor("teller", { model = "base:models/robot.glb", start = "tell", list = { { "p" }, { "q" } } })
  teller.states.over = {}
  teller.states.tell = { run = function(self) %s
    return "over"
  end }]]

local START = 'floor() world.spawn("m:teller", vec3(), { own = { 1 } }) '
local FINISH = [[
  assert(sim.step_until(function() return world.actors()[1]:state() == "over" end, 300))
  assert(#sim.errors() == 0, sim.errors()[1])
  io.write(require("m:steps").log())
]]
local LOAD = 'assert(select("#", assert(sim.load("a.save"))) == 1, "it warned") '

describe("a run", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function write(story, preface)
    folder:mod("m", {
      ["scripts/enemies/teller.lua"] = (preface or "") .. FILE:format(story),
      ["scripts/late.lua"] = "local WORD = { 'late' } return function(self) local word = WORD self:wait(0.03) return word == WORD end",
      ["scripts/steps.lua"] = [[
        local function step(self) self:wait(0) end
        return { pace = function(self, n) for _ = 1, n do step(self) end return n end, log = function() return aggro.storage.log end }]],
    })
  end

  for name, story in pairs(STORIES) do
    it("goes on through " .. name .. ", from any tick and in any process", function()
      write(story)
      local whole = folder:sim("--mod m", START .. FINISH)
      assert.is_true(support.count(whole, "\n") >= 3)
      local every_tick = START
        .. [[
        repeat
          sim.step()
          assert(sim.save("a.save") and sim.save(world.tick() .. ".save")) ]]
        .. LOAD
        .. [[
          assert(sim.save("b.save") and io.open("a.save"):read("a") == io.open("b.save"):read("a"))
        until world.actors()[1]:state() == "over" or world.tick() == 300
        io.open("last", "w"):write(world.tick()):close()]]
      assert.equal(whole, (folder:sim("--mod m", every_tick .. FINISH)))

      write(
        story,
        "-- A later build.\nlocal added = {}\nlocal function unused() return added end\n"
      )
      local last = tonumber(folder:read("last"))
      for _, tick in ipairs({ math.floor(last / 2), last - 1 }) do
        folder:shell(("cp %d.save a.save"):format(tick))
        assert.equal(whole, (folder:sim("--mod m", LOAD .. FINISH)))
      end
    end)
  end

  it("that has outlived a reload goes on", function()
    write(STORIES.objects)
    folder:write("m/scripts/enemies/other.lua", "local a = 1")
    local output = folder:sim("--mod m", START .. [[
      sim.step()
      edit("m/scripts/enemies/other.lua", "1", "2")
      assert(sim.reload() and sim.save("a.save"))]] .. LOAD .. FINISH)
    assert.equal(folder:sim("--mod m", START .. FINISH), output)
  end)

  it("starts again with a warning if its own code, or a call that it is in, has changed", function()
    local story =
      'note("top", ATTACKS[1].name) require("steps").pace(self, 5) note("end", ATTACKS[1].name)'
    local function after(file, old, new)
      write(story)
      folder:sim("--mod m", START .. 'sim.step(2) assert(sim.save("a.save"))')
      folder:sim("", ("edit(%q, %q, %q)"):format("m/scripts/" .. file, old, new))
      return (folder:sim("--mod m", 'print(select(2, assert(sim.load("a.save"))))' .. FINISH))
    end
    local again =
      'The run of "tell" of m:teller starts again: its code has changed.\n1: top jab\n3: top jab\n'
    assert.equal(again .. "9: end jab\n", after("enemies/teller.lua", "self, 5", "self, 6"))
    assert.equal(again .. "8: end jab\n", after("steps.lua", "wait(0)", "wait(0.01)"))
    assert.equal("\n1: top jab\n6: end poke\n", after("enemies/teller.lua", "jab", "poke"))
    assert.equal("\n1: top jab\n6: end jab\n", after("enemies/teller.lua", "0.03", "0.5"))
  end)

  it("that cannot be saved starts again, and costs no other its place", function()
    local output = folder:sim(
      "",
      [[
      floor()
      local kind, starts = aggro.actor("kind", { movement = "none" }), {}
      local function state(name, body)
        kind.states[name] = { run = function(self) starts[#starts + 1] = name body(self) end }
        world.spawn("kind", vec3(), { start = name })
      end
      state("sorting", function(self) table.sort({ 1, 2 }, function() self:wait(9) end) end)
      state("indexing", function(self) return setmetatable({}, { __index = function() self:wait(9) end }).x end)
      state("text", function(self) local made = load("return 1") self:wait(9) made() end)
      state("outside", function(self) local run = os.execute self:wait(9) run("touch ran") end)
      state("loading", function(self) local compile = load self:wait(9) compile("") end)
      state("deep", function(self) local function down(n) if n == 0 then self:wait(9) else down(n - 1) end end down(2000) end)
      state("fine", function(self) local chain = {} for _ = 1, 50000 do chain = { chain } end self:wait(9) end)
      sim.step(2)
      starts = {}
      assert(sim.save("a.save"))
      print(select(2, assert(sim.load("a.save"))))
      sim.step(2)
      print(table.concat(starts, " "))]]
    )
    assert.equal(
      [[
The run of "sorting" of script:kind starts again: it waited within a metamethod, a sort, or code that is not from a file.
The run of "indexing" of script:kind starts again: it waited within a metamethod, a sort, or code that is not from a file.
The run of "text" of script:kind starts again: it holds a function that is not from a script's file, which cannot be saved.
The run of "outside" of script:kind starts again: it holds what reaches outside the game.
The run of "loading" of script:kind starts again: it holds what reaches outside the game.
The run of "deep" of script:kind starts again: it was over 1000 calls deep.
sorting indexing text outside loading deep
]],
      output
    )
  end)

  it("shares its locals with another's, as before the load", function()
    local output = folder:sim("", [[
      floor()
      local kind = aggro.actor("kind", { movement = "none", start = "on" })
      kind.states.on = { run = function(self)
        local count = 0
        if self:id() == 2 then
          self:send(world.actors()[1], "take", { add = function() count = count + 1 end })
          self:wait(0.2)
          print(count)
        else
          local add = self:wait_event("take").add
          for _ = 1, 5 do self:wait(0) add() end
        end
        self:wait(9)
      end }
      world.spawn("kind", vec3()) world.spawn("kind", vec3())
      sim.step(4)
      assert(sim.save("a.save")) ]] .. LOAD .. "sim.step(20)")
    assert.equal("5\n", output)
  end)

  it("is not closed by a load, nor is any of it run", function()
    write(
      'local guard <close> = setmetatable({}, { __close = function() print("closed") end }) print("top") self:wait(9)'
    )
    local _, errors =
      folder:sim("--mod m", START .. 'sim.step(2) assert(sim.save("a.save"))' .. LOAD .. LOAD)
    assert.equal("top\n", errors)
  end)

  it("is refused at any place but its wait, and with any counter that is not a number", function()
    write('for i = 1001, 1003 do note("before") self:wait(1) note("after") end')
    local output = folder:sim("--mod m", START .. [[
      sim.step(2) assert(sim.save("a.save"))
      local good = io.open("a.save", "rb"):read("a")
      local function try(bytes)
        local sum = 0xcbf29ce484222325
        for i = 1, #bytes - 8 do sum = (sum ~ bytes:byte(i)) * 0x100000001b3 end
        io.open("b.save", "wb"):write(bytes:sub(1, -9), string.pack("<i8", sum)):close()
        return select(2, assert(sim.load("b.save"))) or "went on"
      end
      local place = assert(good:match("\0\2\5.\2().\5.\2" .. ("[\128-\255]"):rep(7)))
      for at = 0, 63 do
        if at * 2 ~= good:byte(place) then print(try(good:sub(1, place - 1) .. string.char(at * 2) .. good:sub(place + 1))) end
      end
      print(try((good:gsub("(\2\210\15)\2\4", "%1\5\0"))), try(good))]])
    assert.equal(64, support.count(output, "starts again: its record is damaged"))
    assert.equal(1, support.count(output, "went on"))
  end)

  it("that has been tampered with never crashes the game", function()
    write(STORIES.errors:gsub("note%(pcall%(function.-\n", "") .. "\n" .. STORIES.closures)
    local output = folder:sim("--mod m", START .. [[
      local warned = 0
      for round = 1, 400 do
        if round % 20 == 1 then
          assert(round == 1 or sim.load("a.save"))
          sim.step() assert(sim.save("a.save"))
        end
        local bytes = io.open("a.save", "rb"):read("a")
        math.randomseed(round)
        local at, sum = math.random(#bytes - 330, #bytes - 8), 0xcbf29ce484222325
        bytes = bytes:sub(1, at - 1) .. string.char(math.random(0, 40)) .. bytes:sub(at + 1, -9)
        for i = 1, #bytes do sum = (sum ~ bytes:byte(i)) * 0x100000001b3 end
        io.open("b.save", "wb"):write(bytes, string.pack("<i8", sum)):close()
        local loaded, said = sim.load("b.save")
        if loaded and said then warned = warned + 1 end
        sim.step(3)
      end
      print(warned)]])
    assert.is_true(tonumber(output) > 20, output)
  end)
end)
