-- Mods that use up the game's time or memory a little at a time.
local source = require "source"
local support = require "support"
local contains = support.contains

describe("a mod", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function slow(seconds)
    return function()
      local done = os.clock() + seconds
      while os.clock() < done do
      end
    end
  end

  -- Only a sim script has a clock, so it defines the types.
  local function spawn(name, count, state)
    aggro.actor(name, { start = "s", movement = "none" }).states.s = state
    for _ = 1, count do
      world.spawn(name, vec3())
    end
  end

  -- Gives the tally of an actor that behaves.
  local function begin()
    floor()
    local good = { ticks = 0 }
    spawn("good", 1, {
      update = function()
        good.ticks = good.ticks + 1
      end,
    })
    return good
  end

  for name, spawn_slow in pairs({
    ["update of script:e"] = function()
      spawn("e", 20, { update = slow(0.2) })
    end,
    ["run of script:e"] = function()
      spawn("e", 500, { run = slow(0.01) })
    end,
  }) do
    it("is stopped if many short calls stall each tick: " .. name, function()
      local output, errors = folder:sim("", function()
        local good = begin()
        spawn_slow()
        sim.step(30)
        print(good.ticks, #sim.errors())
      end)
      assert.equal("30\t1\n", output)
      assert.matches("^script.lua:%d+: stopped: scripts are taking over 0.6 s of each tick", errors)
      contains(errors, "in " .. name)
      contains(errors, "which is disabled")
    end)
  end

  it("is stopped if many handlers share the blame", function()
    local _, errors = folder:sim("", function()
      local good = begin()
      for i = 1, 20 do
        spawn("e" .. i, 1, { update = slow(0.2) })
      end
      sim.step()
      assert(good.ticks == 1)
    end)
    contains(errors, "this handler is among the slowest")
  end)

  it("may take long to set its actors up", function()
    local _, errors = folder:sim("", function()
      begin()
      spawn("e", 6, { enter = slow(0.2) })
      sim.step(5)
    end)
    assert.equal("", errors)
  end)

  for _, hoard in ipairs({ "kept", "aggro.storage" }) do
    it("that has leaked up to its limit into " .. hoard .. " can be mended", function()
      folder:mod("m", {
        ["scripts/init.lua"] = source
          .text(function()
            local kept, text = {}, ("x"):rep(4000)
            aggro.actor("e", { start = "s" }).states.s = {
              update = function(self)
                for i = 1, 5000 do
                  kept.last = { kept.last, text .. i }
                end
                self.data.tick = { aggro.world.tick() }
              end,
            }
          end)
          :gsub("kept%.", hoard .. "."),
      })
      local output, errors = folder:sim("--mod m", function()
        floor()
        local a = world.spawn("m:e", vec3())
        sim.step(40)
        assert(sim.reload())
        sim.step(5)
        edit("m/scripts/init.lua", "5000", "0")
        assert(sim.reload())
        sim.step(5)
        print(a.data.tick[1])
      end)
      assert.equal("50\n", output)
      contains(errors, "a mod may hold 512 MB")
    end)
  end

  it("gets the same length of a table with holes in every process", function()
    local script = source.text(function()
      local lengths, keys = {}, {}
      for i = 1, 12 do
        keys[i] = i % 2 == 0 and "key" .. i or {}
      end
      for _ = 1, 300 do
        local t = {}
        for _ = 1, 60 do
          local key = math.random(2) == 1 and math.random(12) or keys[math.random(12)]
          t[key] = math.random(3) > 1 or nil
        end
        lengths[#lengths + 1] = #t
      end
      print(table.concat(lengths, " "))
    end)
    local first = folder:sim("", script)
    for _ = 1, 5 do
      assert.equal(first, (folder:sim("", script)))
    end
  end)
end)
