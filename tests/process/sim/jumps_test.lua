local source = require "source"
local support = require "support"

describe("found leaps", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:copy("sim/fixtures/monkeys", "monkeys")
  end)
  after_each(function()
    folder:remove()
  end)

  it("do not depend on threads, the cache, or who asked first", function()
    local function play(threads, early)
      local script = source.text(function()
        local world, nav = aggro.world, aggro.nav
        world.load("monkeys:roofs")
        if early then
          nav.path(vec3(), vec3(9, 0, 9), { jump_distance = 12 })
          nav.path(vec3(), vec3(9, 0, 9), { drop_height = 1 })
        end
        world.spawn("monkeys:hatch", vec3(9.3, 2, 4.4), { yaw = 20 })
        for i = 0, 149 do
          local props = { jump_height = 1.2 + i / 100 }
          local monkey = world.spawn("monkeys:monkey", vec3(i % 7 * 7 + 1, 3, i % 5 * 7 + 1), props)
          monkey:move_to(vec3(44, 2.4, 44 - i % 3 * 21))
        end
        aggro.sim.step(240)
        assert(#aggro.sim.events("landed") > 100)
        print(aggro.sim.hash())
      end)
      folder:write("script.lua", script)
      local command = ("sim --mod monkeys --threads %d script.lua"):format(threads)
      local output, errors = folder:run(command, 'XDG_CACHE_HOME="$PWD/cache"')
      assert.equal("", errors)
      return output
    end
    local baked = play(1, false)
    assert.equal(2, support.count(folder:shell("ls cache/aggro"), ".cache"))
    assert.equal(baked, play(3, false))
    folder:shell("rm -r cache")
    assert.equal(baked, play(3, true))
  end)

  it("go on after a load that comes in mid-air, over a fence", function()
    folder:sim("--mod monkeys", function()
      world.load("monkeys:roofs")
      world.spawn("monkeys:monkey", vec3(1, 0, 2), { name = "it" }):move_to(vec3(4.3, 0, 2))
      assert(sim.step_until(function()
        return world.find("it"):position().y > 0.5
      end, 99))
      assert(sim.save("a.save"))
      local function flight()
        local places = {}
        for i = 1, 50 do
          sim.step()
          places[i] = tostring(world.find("it"):position())
        end
        return table.concat(places)
      end
      local unbroken = flight()
      assert(sim.load("a.save"))
      assert(flight() == unbroken)
      sim.step(60)
      assert(world.find("it"):move_status() == "arrived")
    end)
  end)

  it("follow an edit of the level", function()
    folder:sim("--mod monkeys", function()
      world.load("monkeys:roofs")
      local monkey = world.spawn("monkeys:monkey", vec3(1, 0, 2), { jump_distance = 0 })
      monkey:move_to(vec3(4.3, 0, 2))
      sim.step()
      assert(monkey:move_status() == "moving")
      edit("monkeys/assets/levels/roofs.lua", "vec3(3.1, 1.2, 5)", "vec3(3.1, 9, 5)")
      sim.reload()
      sim.step(2)
      assert(monkey:move_status() == "unreachable")
    end)
  end)

  for _, name in ipairs({ "nav_test.obj", "lqdm13.map" }) do
    it("take walkers about " .. name .. ", and through nothing", function()
      local path = support.data("levels/" .. name) or pending("it needs AGGRO_TEST_DATA")
      folder:sim("--mod monkeys", function()
        world.load(path)
        for _, actor in ipairs(world.actors()) do
          actor:remove() -- such as a map's jump pads
        end
        local size = { jump_height = 2, jump_distance = 3, drop_height = 4 }
        local start = world.points("info_player")[2] or vec3(10, -2, 0)
        local points, trips = aggro.nav.points(start, 60, 2, size), {}
        while #trips < 40 do
          local from, to = points[math.random(#points)], points[math.random(#points)]
          if aggro.nav.distance(from, to, size) ~= aggro.nav.distance(from, to) then
            table.insert(trips, { world.spawn("monkeys:monkey", from, { solid = false }), from })
            trips[#trips][1]:move_to(to)
          end
        end
        assert(sim.step_until(function()
          local all = true
          for _, trip in ipairs(trips) do
            local monkey, last = trip[1], trip[2]
            trip[2] = monkey:position()
            for height = 0.1, monkey:grounded() and 0 or 1.7, 0.2 do
              local up = vec3(0, height, 0)
              assert(not aggro.physics.raycast(last + up, trip[2] + up, { actors = false }))
            end
            all = all and monkey:move_status() == "arrived"
          end
          return all
        end, 3000))
        assert(#sim.events("landed") >= 40)
      end)
    end)
  end
end)
