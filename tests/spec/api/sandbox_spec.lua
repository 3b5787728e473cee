local scene = require "spec.scene"

local function keys_of(source)
  local keys = {}
  for key in pairs(source) do
    table.insert(keys, key)
  end
  return keys
end

describe("the sandbox", function()
  it("has no way out", function()
    assert.same({}, { io, os, debug, package, dofile, loadfile, collectgarbage, string.dump })
    assert.matches("binary chunk", select(2, load("\27Lua")))
    assert.equal(3, load("return 1 + 2")())
    assert.equal("string", getmetatable(""))
    assert.error_matches(function()
      require "../../mod"
    end, "has no module")
  end)

  it("calls reading an unset global an error", function()
    assert.error_matches(
      load("return agro"),
      'there is no global "agro" %(did you mean "aggro"%?%)'
    )
    assert.is_nil(load("later = 1; later = nil; return later")())
  end)

  it("goes through a table in a fixed order", function()
    scene.floor()
    local first, second, old, new = scene.actor(vec3(0, 0, 0)), scene.actor(vec3(0, 0, 0)), {}, {}
    local expected = { false, true, -1, 1, 2, 2.5, "", "B", "a", "ab", first, second, old, new }
    local source = {}
    for i = #expected, 1, -1 do
      source[expected[i]] = i
    end
    local key
    for i, found in ipairs(keys_of(source)) do
      key = next(source, key)
      assert.equal(expected[i], found)
      assert.equal(expected[i], key)
    end
    assert.is_nil(next(source, key))
  end)

  it("lets a loop clear the table that it goes through", function()
    local source, seen = { a = 1, b = 2, c = 3 }, {}
    for key in pairs(source) do
      table.insert(seen, key)
      source[key], source.b = nil, nil
    end
    assert.same({ { "a", "c" }, {} }, { seen, source })
  end)

  it("sorts stably", function()
    local list = {}
    for i = 1, 500 do
      list[i] = { rank = math.random(5), age = i }
    end
    table.sort(list, function(a, b)
      return a.rank < b.rank
    end)
    for i = 2, 500 do
      local a, b = list[i - 1], list[i]
      assert.is_true(a.rank < b.rank or a.rank == b.rank and a.age < b.age)
    end
  end)

  it("shows no address, and has no weak tables or finalizers", function()
    assert.matches("^table: #%d+ function: #%d+$", ("%s %s"):format({}, keys_of))
    assert.matches("^thread: #%d+$", tostring(coroutine.create(keys_of)))
    assert.error_matches(function()
      return ("%5p"):format({})
    end, "no %%p")
    assert.error_matches(function()
      setmetatable({}, { __mode = "k" })
    end, "__mode")
    assert.error_matches(function()
      setmetatable({}, { __gc = keys_of })
    end, "__gc")
  end)

  for way, add in pairs({
    ["an assignment"] = function(meta, key, value)
      meta[key] = value
    end,
    ["a field that was false"] = function(meta, key, value)
      meta[key] = false
      meta[key] = value
    end,
    ["rawset"] = rawset,
    ["a key made as the game runs"] = function(meta, key, value)
      meta[key:upper():lower()] = value
    end,
    ["another table's __newindex"] = function(meta, key, value)
      setmetatable({}, { __newindex = meta })[key] = value
    end,
    ["a global of loaded code"] = function(meta, key, value)
      load(key .. " = ...", "add", "t", meta)(value)
    end,
  }) do
    it("gives no meaning to __mode or __gc that is added later by " .. way, function()
      local meta, finalized = {}, false
      local held = setmetatable({}, meta)
      setmetatable({}, meta)
      add(getmetatable(held), "__mode", "kv")
      add(meta, "__gc", function()
        finalized = true
      end)
      held[1], held[{}] = { "value" }, "key"
      for i = 1, 300 do -- far more garbage than it takes to collect everything
        meta.litter = ("x"):rep(100000 + i)
      end
      assert.same({ "value" }, held[1])
      assert.equal("key", select(2, next(held, 1)))
      assert.same({ "kv", false }, { meta.__mode, finalized })
    end)
  end

  it("shows no metatable of the runtime's, to which __gc could be added", function()
    scene.floor()
    local actor = scene.actor(vec3(0, 0, 0))
    actor:set("list", { 1 })
    local defined = aggro.actor("metatables", {})
    local values = {
      _G,
      aggro,
      aggro.world,
      actor,
      actor.props,
      actor.props.list,
      actor.data,
      defined,
      defined.props,
      vec3(),
    }
    for i, value in ipairs(values) do
      assert(type(getmetatable(value)) ~= "table", i)
    end
  end)

  it("orders Lua's own functions, as keys, by library and name", function()
    local expected = {
      select,
      type,
      coroutine.yield,
      math.abs,
      math.ceil,
      math.sin,
      string.byte,
      table.insert,
      utf8.char,
      utf8.codes(""),
      ipairs({}),
      keys_of,
    }
    local source = {}
    for _, f in ipairs(expected) do
      source[f] = true
    end
    assert.same(expected, keys_of(source))
  end)

  it("gives every function of the libraries a place of its own in that order", function()
    local source, count = {}, 0
    for _, library in ipairs({
      _G,
      coroutine,
      math,
      string,
      table,
      utf8,
      { (ipairs({})), (utf8.codes("")), (utf8.codes("", true)) },
    }) do
      for _, f in pairs(library) do
        if type(f) == "function" and not source[f] then
          source[f], count = true, count + 1
        end
      end
    end
    for _ in next, source do -- which would skip one of two that tie
      count = count - 1
    end
    assert.equal(0, count)
  end)

  it("keeps coroutines working", function()
    local count = coroutine.wrap(function(from)
      coroutine.yield(from, from + 1)
      error("done", 0)
    end)
    assert.same({ 1, 2 }, { count(1) })
    assert.has_error(count, "done")
  end)

  it("refuses a pattern that would backtrack for ever, and no other", function()
    local text = ("a"):rep(60)
    for _, pattern in ipairs({
      (".*"):rep(12) .. "b",
      ("(a-)"):rep(12) .. "%1b",
      ("[%l]?"):rep(40) .. text .. "%f[b]",
    }) do
      for _, call in ipairs({ string.find, string.match, string.gmatch }) do
        assert.error_matches(function()
          call(text, pattern)
        end, "sandbox_spec.lua:%d+: this pattern backtracks")
      end
      assert.error_matches(function()
        text:gsub(pattern, "")
      end, "backtracks")
    end
    local long = ("key = (a (b) c), "):rep(20000)
    assert.equal(20000, select(2, long:gsub("%f[%w](%w+)%s*=%s*(%b())", "")))
    assert.same({ 1, 60 }, { text:find((".*"):rep(12)) })
    assert.error_matches(function()
      long:find("a*b*c*[")
    end, "malformed pattern")
  end)

  it("does not spin in C", function()
    assert.equal("", (""):rep(math.maxinteger))
    assert.error_matches(function()
      table.move({}, 1, math.maxinteger - 1, 1)
    end, "more than")
  end)
end)

describe("vec3", function()
  it("does arithmetic", function()
    local v = vec3(3, 4, 12)
    assert.same({ 13, vec3(3, 0, 12), 19 }, { v:length(), v:flat(), v:dot(vec3(1, 1, 1)) })
    assert.equal(vec3(2, 3.5, 17), 2 * v - v / 2 + -vec3(2.5, 2.5, 1))
    assert.equal(vec3(0, 0, 1), vec3(1, 0, 0):cross(vec3(0, 1, 0)))
    assert.equal(vec3(1, 2, 0), vec3(0, 2, 1):rotated(90))
    assert.equal(vec3(0, 0, 0), vec3(0, 0, 0):normalized())
    assert.equal("vec3(1.5, 0, -2)", tostring(vec3(1.5, 0, -2)))
  end)

  it("explains misuse", function()
    local v = vec3(1, 2, 3)
    assert.error_matches(function()
      v.y = 0
    end, "cannot be changed")
    assert.error_matches(function()
      return v + 1
    end, "cannot add a vec3 and a number")
    assert.error_matches(function()
      return v:lenght()
    end, 'did you mean "length"')
    assert.error_matches(function()
      return vec3(1, nil, 3)
    end, "argument #2 %(y%)")
  end)
end)

describe("a spec's assert", function()
  it("fails when it should", function()
    for _, wrong in ipairs({
      function()
        assert(false)
      end,
      function()
        assert.equal({}, {})
      end,
      function()
        assert.same({ 1 }, { 1, 2 })
      end,
      function()
        assert.are_not.same({ 1 }, { 1 })
      end,
      function()
        assert.near(1, 1.2, 0.1)
      end,
      function()
        assert.near(1, 0 / 0, 0.1)
      end,
      function()
        assert.is_true(1)
      end,
      function()
        assert.is_nil(false)
      end,
      function()
        assert.is_not_nil(nil)
      end,
      function()
        assert.matches("a", "b")
      end,
      function()
        assert.has_error(function() end, "never raised")
      end,
      function()
        assert.has_no.errors(error)
      end,
      function()
        assert.error_matches(function()
          error("a", 0)
        end, "b")
      end,
    }) do
      local ok, problem = pcall(wrong)
      if ok or not problem:find("sandbox_spec.lua:%d+: ") then
        error("a wrong assertion gave " .. tostring(problem))
      end
    end
  end)
end)
