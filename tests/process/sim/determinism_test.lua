local source = require "source"
local support = require "support"

-- A fight in the yard, with more enemies, some of which choose by the order of `pairs`.
local function fight(watched)
  return function()
    local picky = aggro.enemy("picky", { health = 20, start = "hunt", speed = 3 })
    picky.states.hunt = {
      run = function(self)
        local choices = {}
        for _, other in ipairs(world.near(self, 15, { except = self })) do
          choices[other], choices[tostring(other)], choices[{}] = other, other, other
        end
        local skip = math.random(20)
        for _, other in pairs(choices) do
          skip = skip - 1
          if skip == 0 then self:move_to(other) end
        end
        self:wait(1)
      end,
    }
    world.load("base:yard")
    world.actors({ type = "base:gate" })[1]:remove() -- or the player may wander out of the fight
    for i = 1, 24 do
      world.spawn(
        ({ "picky", "base:knight", "base:robot", "base:chicken" })[i % 4 + 1],
        aggro.nav.random_point(vec3(0, 0, 5), 15)
      )
    end
    world.player():set("health", 9999)
    world.player():heal(9999)
    for second = 1, 22 do
      sim.input({
        aim_yaw = second * 47,
        aim_pitch = -8,
        forward = second % 3 - 1,
        fire = true,
        jump = second % 2 == 0,
      })
      sim.step(60)
      if watched and (second == 5 or second == 12) then assert(sim.screenshot("a.png")) end
      print(sim.hash())
    end
    assert(#sim.errors() == 0 and #sim.events("died") > 0 and #sim.events("hit") > 50)
  end
end

describe("a fight", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("has the same hashes in every process, at any thread count, watched or not", function()
    local first = folder:sim("--threads 1", fight(false))
    assert.equal(22 * 17, #first)
    assert.equal(first, (folder:sim("--threads 8", fight(false))))
    assert.equal(first, (folder:sim("", fight(true))))
    assert.are_not.equal(first, (folder:sim("--seed 2", fight(false))))
  end)

  it("has one hash in twenty processes, when targets are chosen by the order of pairs", function()
    local script = source.text(function()
      floor()
      local picky = aggro.actor("picky", { start = "on" })
      picky.states.on = {
        enter = function(self)
          local by_name, by_actor = {}, {}
          for _, other in ipairs(world.actors({ except = self })) do
            by_name["n" .. other:id() * self:id()], by_actor[other] = other, other
          end
          for _, other in pairs(self:id() % 2 == 0 and by_name or by_actor) do -- luacheck: ignore 512
            return self:move_to(other)
          end
        end,
      }
      for i = 1, 30 do
        world.spawn("picky", vec3(10, 0, 0):rotated(i * 12))
      end
      sim.step(5)
      print(sim.hash())
    end)
    local first = folder:sim("", script)
    for _ = 2, 20 do
      assert.equal(first, (folder:sim("", script)))
    end
  end)

  it("keeps ties in spawn order, in a sort and in near, at any thread count", function()
    for _, threads in ipairs({ 1, 8 }) do
      folder:sim("--threads " .. threads, function()
        floor()
        aggro.actor("post", { movement = "none", solid = false })
        local ring = {
          vec3(5, 0, 0),
          vec3(-3, 0, 4),
          vec3(0, 0, -5),
          vec3(4, 0, 3),
          vec3(-5, 0, 0),
          vec3(3, 0, -4),
          vec3(0, 0, 5),
        }
        for i = 1, 500 do
          world.spawn("post", ring[i % #ring + 1])
        end
        sim.step()
        local sorted, near = world.actors(), world.near(vec3(), 6)
        table.sort(sorted, function(a, b)
          return a:id() % 5 < b:id() % 5
        end)
        for i = 1, 500 do
          assert(near[i]:id() == i)
          assert(i % 100 == 1 or sorted[i]:id() == sorted[i - 1]:id() + 5)
        end
      end)
    end
  end)

  it("has a hash that changes with place, health and data", function()
    local output = folder:sim("", function()
      floor()
      local robot = world.spawn("base:robot", vec3())
      print(sim.hash())
      print(sim.hash())
      robot.data.deep = { { 1 } }
      print(sim.hash())
      robot.data.deep[1][1] = 2
      print(sim.hash())
      robot:teleport(vec3(0, 0, 0.001))
      print(sim.hash())
      robot:hurt(1)
      print(sim.hash())
    end)
    local distinct = {}
    for hash in output:gmatch("%x+") do
      if hash ~= distinct[#distinct] then table.insert(distinct, hash) end
    end
    assert.equal(5, #distinct)
  end)
end)
