-- `__close` handlers in runs and coroutines that fail, are stopped or are reloaded.
local support = require "support"
local contains, count = support.contains, support.count

local FILE = "closing/scripts/init.lua"

describe("a <close> variable", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:copy("mods/fixtures/closing", "closing")
  end)
  after_each(function()
    folder:remove()
  end)

  local function run(state, script)
    return select(
      2,
      folder:sim("--mod closing", function()
        floor()
        local actor = world.spawn("closing:e", vec3(), { start = state })
        sim.step(2)
        if script then script(actor) end
      end)
    )
  end

  it("in a run that fails gets the error, which is reported once", function()
    local errors = run("fails")
    contains(errors, "closed\t" .. folder:place(FILE, 'error("oops")') .. ": oops")
    assert.equal(1, count(errors, "\n  in "))
    assert.equal(0, count(errors, "times"))
  end)

  it("in a run that is stopped is closed", function()
    local errors = run("spins")
    contains(errors, "closed\t" .. folder:place(FILE, "while true") .. ": stopped after 0.6 s")
  end)

  it("in a run that a reload starts again is closed", function()
    local errors = run("waits", function()
      edit(FILE, '"old"', '"new"')
      sim.reload()
      sim.step(2)
    end)
    assert.equal("old\nclosed\tnil\nnew\n", errors)
  end)

  it("that fails is reported, and the state still changes", function()
    local errors = run("fails_to_close", function(actor)
      actor:go("idle")
      assert(actor:state() == "idle")
    end)
    contains(errors, folder:place(FILE, 'error("stuck")') .. ": stuck")
    contains(errors, 'in closing the run of closing:e #1, in state "fails_to_close"')
  end)

  it("that never ends is stopped once, however many actors hold one", function()
    local errors = run("spins_to_close", function()
      for i = 1, 5 do
        world.spawn("closing:e", vec3(i, 0, 0), { start = "spins_to_close" })
      end
      sim.step(2)
      floor()
    end)
    contains(errors, folder:place(FILE, "while true") .. ": stopped after 0.6 s")
    assert.equal(1, count(errors, "closed\t"))
  end)

  for name, state in pairs({
    ["a run that was stopped"] = "stopped_run",
    ["a coroutine.wrap that was stopped"] = "stopped_wrap",
    ["a coroutine.wrap that failed"] = "failed_wrap",
    ["a coroutine that was stopped"] = "stopped_coroutine",
  }) do
    it("that never ends is stopped in " .. name, function()
      contains(run(state), "stopped after 0.6 s")
    end)
  end
end)
