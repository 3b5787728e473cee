-- `__close` handlers in runs and coroutines that fail, are stopped or are reloaded.
local support = require "support"
local contains, count = support.contains, support.count

local SCRIPT = [[local s = {} aggro.actor("e", { start = "s" }).states = { s = s, idle = {} }
local function guard(close) return setmetatable({}, { __close = close }) end
local function spin() while true do end end
local function say(_, problem) print("closed", problem) end
]]

describe("a <close> variable", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function run(code, driver)
    folder:mod("m", { ["scripts/init.lua"] = SCRIPT .. code })
    local spawn = "floor() local a = world.spawn('m:e', vec3()) sim.step(2) "
    return select(2, folder:sim("--mod m", spawn .. (driver or "")))
  end

  it("in a run that fails gets the error, which is reported once", function()
    local errors = run("function s.run() local _ <close> = guard(say) error('oops') end")
    contains(errors, "closed\tm/scripts/init.lua:5: oops")
    assert.equal(1, count(errors, "\n  in "))
    assert.equal(0, count(errors, "times"))
  end)

  it("in a run that is stopped is closed", function()
    local errors = run("function s.run() local _ <close> = guard(say) spin() end")
    contains(errors, "closed\tm/scripts/init.lua:3: stopped after 0.6 s")
  end)

  it("in a run that a reload starts again is closed", function()
    local errors = run(
      "function s.run(self) print('old') local _ <close> = guard(say) self:wait(9) end",
      "edit('m/scripts/init.lua', 'old', 'new') sim.reload() sim.step(2)"
    )
    assert.equal("old\nclosed\tnil\nnew\n", errors)
  end)

  it("that fails is reported, and the state still changes", function()
    local errors = run(
      "function s.run(self) local _ <close> = guard(function() error('oops') end) self:wait(9) end",
      "a:go('idle') assert(a:state() == 'idle')"
    )
    contains(errors, "m/scripts/init.lua:5: oops")
    contains(errors, 'in closing the run of m:e #1, in state "s"')
  end)

  it("that never ends is stopped once, however many actors hold one", function()
    local errors = run(
      "function s.run(self) local _ <close> = guard(function() say() spin() end) self:wait(9) end",
      "for i = 1, 5 do world.spawn('m:e', vec3(i, 0, 0)) end sim.step(2) floor()"
    )
    contains(errors, "init.lua:3: stopped after 0.6 s")
    assert.equal(1, count(errors, "closed\t"))
  end)

  for name, code in pairs({
    ["a run that was stopped"] = "function s.run() body() end",
    ["a coroutine.wrap that was stopped"] = "function s.update() coroutine.wrap(body)() end",
    ["a coroutine.wrap that failed"] = "function s.update() coroutine.wrap(body)(error) end",
    ["a coroutine that was stopped"] = "local co = coroutine.create(body) "
      .. "function s.enter() coroutine.resume(co) end function s.update() coroutine.close(co) end",
  }) do
    it("that never ends is stopped in " .. name, function()
      local body = "local function body(f) local _ <close> = guard(spin); (f or spin)() end "
      contains(run(body .. code), "stopped after 0.6 s")
    end)
  end
end)
