-- Dozing, and tracking only what is asked for, change no result.
local support = require "support"

describe("the short cuts for crowds", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:copy("sim/fixtures/short_cuts.lua", "fight.lua")
  end)
  after_each(function()
    folder:remove()
  end)

  local function fight(arguments)
    local hashes, errors, status = folder:run("sim fight.lua " .. arguments)
    assert.equal(0, status, errors)
    assert.equal(5, support.count(hashes, "\n"))
    return hashes, tonumber(errors:match("(%d+) seen"))
  end

  it("leave two armies' battle as it is without them, through saves too", function()
    local quick, tracked = fight("armies quick")
    local plain, all = fight("armies plain")
    assert.equal(plain, quick)
    assert.equal(plain, (fight("armies mixed")))
    assert.equal(0, tracked)
    assert.is_true(all > 1000)
    assert.equal(fight("armies plain saved"), (fight("armies quick saved")))
  end)

  it("leave a siege by knights as it is without them", function()
    local plain = fight("knights plain")
    assert.equal(plain, (fight("knights quick")))
    assert.equal(plain, (fight("knights mixed")))
  end)

  it("leave the memory of one that asks through another mod's module", function()
    folder:mod("lib", {
      ["scripts/memory.lua"] = "return function(self, foe) return self:last_seen(foe) end",
    })
    local function spy_type()
      local recall = require "lib:memory"
      aggro.enemy("spy").on.ask = function(self, event)
        self.data.place = recall(self, event.foe)
      end
    end
    folder:mod("a", { ["scripts/init.lua"] = spy_type }, 'dependencies = { "lib" }')
    local output, errors = folder:sim("--mod lib --mod a", function()
      floor()
      aggro.actor("foe", { team = "player", movement = "none" })
      local spy, foe = world.spawn("a:spy", vec3()), world.spawn("foe", vec3(0, 0, 3))
      for i = 1, 70 do
        world.spawn("foe", vec3(i, 0, 200))
      end
      sim.step(5)
      foe:teleport(vec3(0, 0, 200))
      sim.step(29)
      spy:send(spy, "ask", { foe = foe })
      sim.step()
      print(spy.data.place)
    end)
    assert.same({ "vec3(0, 0, 3)\n", "" }, { output, errors })
  end)

  it("leave nothing out for a type that is first defined in play", function()
    local function summoner()
      aggro.actor("summoner").on.summon = function(self)
        local imp = aggro.enemy("imp", { data = { seen = 0, called = 0 } })
        for _, name in ipairs({ "seen", "called" }) do
          imp.on[name] = function(actor)
            actor.data[name] = actor.data[name] + 1
          end
        end
        self.data.imp = aggro.world.spawn("imp", vec3())
      end
    end
    folder:mod("a", { ["scripts/init.lua"] = summoner })
    local output, errors = folder:sim("--mod a", function()
      floor()
      aggro.actor("foe", { team = "player", movement = "none" })
      for i = 1, 300 do
        world.spawn("foe", vec3(0, 0, i == 1 and 3 or 200 + i))
      end
      local caller = world.spawn("a:summoner", vec3(3, 0, 0))
      caller:send(caller, "summon")
      sim.step(2)
      caller:emit("called", nil, 10)
      sim.step()
      print(caller.data.imp.data.seen, caller.data.imp.data.called)
    end)
    assert.same({ "1\t1\n", "" }, { output, errors })
  end)
end)
