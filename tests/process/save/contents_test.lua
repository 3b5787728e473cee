-- The data, handles and events that a save keeps.
local support = require "support"

local function again()
  assert(sim.save("a.save"))
  assert(sim.load("a.save"))
end

describe("a save", function()
  local folder

  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("keeps every kind of plain data, however it is shared, ordered or nested", function()
    folder:sim("", function()
      floor()
      aggro.actor("box", { movement = "none" })
      local box, gone =
        world.spawn("box", vec3()), world.spawn("box", vec3(3, 0, 0), { name = "late" })
      sim.step(5)
      gone.data.code = print
      gone:remove()
      local shared, point, bytes, chain, keys = {}, vec3(0 / 0, 1e300, 5e-324), "", {}, {}
      for i = 0, 255 do
        bytes = bytes .. string.char(i)
      end
      for i = 1, 50 do
        keys[i % 2 == 0 and {} or vec3()] = i
      end
      box.data = {
        a = shared,
        b = shared,
        point = point,
        [point] = 1,
        nan = 0 / 0,
        whole = 3,
        float = 3.0,
        keys = keys,
        [bytes] = bytes,
        [-1] = 1,
        [0] = 2,
        [2.5] = 3,
        [math.maxinteger] = 4,
        [false] = 5,
        [box] = gone,
        chain = chain,
        holes = { 1, nil, 3 },
      }
      for _ = 1, 100000 do
        chain.next = {}
        chain = chain.next
      end
      chain.last, aggro.storage.shared, world.data.shared = box.data, shared, shared
      again()
      local data = box.data
      assert(
        data.a ~= shared
          and data.a == data.b
          and data.a == aggro.storage.shared
          and data.a == world.data.shared
      )
      assert(
        data[data.point] == 1
          and data.point.x ~= data.point.x
          and data.point.y == 1e300
          and data.point.z == 5e-324
      )
      assert(
        data.nan ~= data.nan
          and math.type(data.whole) == "integer"
          and math.type(data.float) == "float"
      )
      assert(
        data[bytes] == bytes
          and data[-1] + data[0] + data[2.5] + data[math.maxinteger] + data[false] == 15
      )
      assert(data.holes[3] == 3 and data.holes[2] == nil)
      local count = 0
      for _, i in pairs(data.keys) do
        count = count + 1
        assert(i == count)
      end
      chain = data.chain
      for _ = 1, 100000 do
        chain = chain.next
      end
      assert(count == 50 and chain.last == data)
      assert(
        data[box] == gone
          and not gone:exists()
          and gone.props.name == "late"
          and gone.data.code == nil
      )
      assert(
        select(2, pcall(gone.position, gone)):find("script:box #2 was removed at tick 5", 1, true)
      )
    end)
  end)

  it("keeps the tables of props read-only, and shared with data", function()
    folder:sim("", function()
      floor()
      aggro.actor("box", { movement = "none", moves = { { "jab" } } })
      local box = world.spawn("box", vec3(), { route = { { 1 }, { 2 } } })
      box.data.move, box.data.stop = box.props.moves[1], box.props.route[2]
      local hash = sim.hash()
      again()
      assert(
        sim.hash() == hash and box.data.move[1] == "jab" and box.data.stop == box.props.route[2]
      )
      for _, held in ipairs({ box.data.move, box.data.stop, box.props.route, box.props.moves }) do
        assert(not pcall(table.insert, held, 3))
      end
    end)
  end)

  it("gives a script's handles to the loaded actors, and never to strangers", function()
    folder:sim("", function()
      floor()
      aggro.actor("box", { movement = "none", health = 5 })
      local first = world.spawn("box", vec3(1, 0, 0))
      assert(sim.save("early.save"))
      local second = world.spawn("box", vec3(2, 0, 0))
      first:hurt(5)
      sim.step(2)
      assert(not first:exists() and sim.save("late.save") and sim.load("early.save"))
      assert(first:health() == 5 and not second:exists())
      assert(sim.load("late.save") and second:position().x == 2 and not first:exists())
      assert(sim.load("early.save"))
      local stranger = world.spawn("box", vec3(3, 0, 0))
      first.data.both = { second, stranger }
      assert(stranger ~= second and not second:exists())
      again()
      assert(
        first.data.both[2] == stranger and stranger:exists() and not first.data.both[1]:exists()
      )
    end)
  end)

  it("keeps what was about to happen", function()
    folder:mod("m", {
      ["assets/levels/next.lua"] = function()
        return {
          boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } },
          spawns = { { type = "base:chicken", position = vec3(math.random() * 5, 0, 0) } },
        }
      end,
    })
    folder:sim("--mod m", function()
      floor()
      local kind, log = aggro.actor("thing", { health = 1, start = "on" }), {}
      local function note(self, event)
        log[#log + 1] = self:id() .. (event and event.name or "enter")
      end
      kind.states.on, kind.on =
        { enter = note },
        { spawned = note, died = note, hello = note, kept = note, cancelled = note, heard = note }
      function kind.on.leave()
        world.load("m:next")
      end
      local old, dying =
        world.spawn("thing", vec3(), { hearing_range = 5 }), world.spawn("thing", vec3(9, 0, 0))
      sim.step()
      dying:hurt(1)
      old:send(old, "hello")
      world.noise(vec3(), 5)
      world.spawn("thing", vec3(0, 0, 9))
      old:after(0.05, "kept")
      old:after(1 / 0, "cancelled")
      local timer = old:after(0.05, "cancelled")
      log = {}
      again()
      assert(old:cancel(timer) and old:after(9, "later") == timer + 1)
      sim.step(5)
      assert(
        table.concat(log, " ") == "2died 1hello 1heard 3spawned 3enter 1kept",
        table.concat(log, " ")
      )
      old:send(old, "leave")
      sim.step()
      assert(sim.save("a.save"))
      sim.step()
      local hash = sim.hash()
      assert(sim.load("a.save"))
      sim.step()
      assert(world.level() == "m:next" and sim.hash() == hash)
    end)
  end)
end)
