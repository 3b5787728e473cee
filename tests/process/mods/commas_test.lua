-- A comma that is typed for a decimal point.
local support = require "support"
local contains = support.contains

describe("a decimal comma", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function check(code, path)
    folder:mod("m", { [path or "scripts/init.lua"] = "--[==[ a = 1,2 ]] ]==]\r\n" .. code })
    local output, _, status = folder:run("check m")
    return output, status
  end

  for code, number in pairs({
    ['aggro.enemy("e", { speed = 1,5, health = 3 })'] = "1,5",
    ['aggro.enemy("e", {speed=2,data={rest=-0,25}})'] = "0,25",
    ['return { ["a"] = math.abs(1) * 10,5 }'] = "10,5",
    ["return { f = function() end, b = 3,5 }"] = "3,5",
    ["local speed = 1,5"] = "1,5",
    ["local a, b = 1,5, 2"] = "1,5",
    ["return function(self) if self then self.data.x = 0,5 end end"] = "0,5",
    ["return function(self) self:wait(0,5) end"] = "0,5",
    ["return function(self, prey) return self:can_strike(prey, 1,5) end"] = "1,5",
    ["return function(self, p) self:move_to(p, 3,5) end"] = "3,5",
    ["return function(self) self:set('speed',1,5) end"] = "1,5",
    ["return function(d) if d < 1,5 then end end"] = "1,5",
    ["return vec3(2,5, 0, 6)"] = "2,5",
  }) do
    it("is named by check and the game in " .. code, function()
      local output, status = check(code)
      assert.equal(1, status)
      local advice = ("comma in %s makes two numbers of it; for a decimal, write %s"):format(
        number,
        (number:gsub(",", "."))
      )
      for _, said in ipairs({ output, (select(2, folder:sim("--mod m", ""))) }) do
        assert.matches("^m/scripts/init.lua:2: ", said)
        contains(said, advice)
      end
    end)
  end

  it("is found by check in a vec3 that a formatter has spaced", function()
    contains(check("return function() return vec3(2, 5, 0, 6) end"), "init.lua:2: vec3 takes three")
  end)

  it("is named in a level", function()
    contains(check("return { sun = 0,5 }", "assets/levels/l.lua"), "l.lua:2: the comma in 0,5")
  end)

  it("is not seen in a list, a loop, a string or a comment", function()
    local output, status = check([==[
      local a,b = 1,5 local t = { 1,5, n = 3,10,20, m = 2, 7, { x = 1 },5 } -- x = 1,5
      for i = 1,5 do t[i], t.x = 1,2 end t.y = "x = 1,5 \" y = 1,5" .. [[z = 1,5]]
      local c <const>, d = 3,4 a = math.max(1,5) b = vec3(1,2,3); (t).a, t.b = 1,2
      function t:set() self:set(1,2,3) self:set(a,2) end
      local e = ... return 1,5]==])
    assert.same({ "", 0 }, { output, status })
  end)
end)
