local support = require "support"

-- A fight in the yard, with more enemies, some of which choose by the order of `pairs`.
local FIGHT = [[
  local picky = aggro.enemy("picky", { health = 20, start = "hunt", speed = 3 })
  picky.states.hunt = { run = function(self)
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
  end }
  world.load("base:yard")
  world.actors({ type = "base:gate" })[1]:remove() -- or the player may wander out of the fight
  for i = 1, 24 do
    world.spawn(({ "picky", "base:knight", "base:robot", "base:chicken" })[i % 4 + 1], aggro.nav.random_point(vec3(0, 0, 5), 15))
  end
  world.player():set("health", 9999) world.player():heal(9999)
  for second = 1, 22 do
    sim.input({ aim_yaw = second * 47, aim_pitch = -8, forward = second % 3 - 1, fire = true, jump = second % 2 == 0 })
    sim.step(60)
    -- look
    print(sim.hash())
  end
  assert(#sim.errors() == 0 and #sim.events("died") > 0 and #sim.events("hit") > 50)
]]

describe("a fight", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("has the same hashes in every process, at any thread count, watched or not", function()
    local first = folder:sim("--threads 1", FIGHT)
    assert.equal(22 * 17, #first)
    assert.equal(first, (folder:sim("--threads 8", FIGHT)))
    assert.equal(
      first,
      (
        folder:sim(
          "",
          FIGHT:gsub(
            "%-%- look",
            'if second == 5 or second == 12 then assert(sim.screenshot("a.png")) end'
          )
        )
      )
    )
    assert.are_not.equal(first, (folder:sim("--seed 2", FIGHT)))
  end)

  it("has a hash that changes with place, health and data", function()
    local output = folder:sim(
      "",
      [[
      floor()
      local robot = world.spawn("base:robot", vec3())
      print(sim.hash()) print(sim.hash())
      robot.data.deep = { { 1 } } print(sim.hash())
      robot.data.deep[1][1] = 2 print(sim.hash())
      robot:teleport(vec3(0, 0, 0.001)) print(sim.hash())
      robot:hurt(1) print(sim.hash())]]
    )
    local distinct = {}
    for hash in output:gmatch("%x+") do
      if hash ~= distinct[#distinct] then table.insert(distinct, hash) end
    end
    assert.equal(5, #distinct)
  end)
end)
