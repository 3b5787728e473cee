local scene = require "spec.scene"
local spawn, here = aggro.world.spawn, vec3(0, 0, 0)

describe("types", function()
  local parent

  before_each(function()
    scene.floor()
    parent = aggro.enemy(
      "parent",
      { start = "idle", speed = 3, attacks = { "bite", "claw" }, data = { list = {} } }
    )
    parent.states.idle = {
      enter = function(self)
        self.data.by = "parent"
      end,
      on = {},
    }
  end)

  it("layer a spawn's props and set over the type's", function()
    local plain, fast = spawn("parent", here), spawn("parent", here, { speed = 5, name = "fast" })
    plain:set("mood", "calm")
    assert.same({ 3, 5, "calm" }, { plain.props.speed, fast.props.speed, plain.props.mood })
    assert.is_nil(fast.props.mood)
    assert.equal(fast, aggro.world.find("fast"))
    fast:set("speed", nil)
    assert.equal(3, fast.props.speed)
    assert.error_matches(function()
      fast.props.speed = 1
    end, 'use self:set%("speed"')
  end)

  it("read as the runtime's defaults where they have none", function()
    local props = spawn("parent", here).props
    assert.same(
      { 0.4, 1.8, "walk", 20 },
      { props.radius, props.height, props.movement, props.sight_range }
    )
    assert.equal(3, spawn("parent", here, { box = vec3(1, 3, 1) }).props.height)
    assert.error_matches(function()
      return spawn("parent", here).speed
    end, "did you mean self.props.speed")
    assert.error_matches(function()
      aggro.world.actors({ type = "robto" })
    end, 'did you mean "base:robot"')
  end)

  it("give each actor its own copy of the data", function()
    local one, other = spawn("parent", here), spawn("parent", here)
    table.insert(one.data.list, 1)
    assert.same({}, other.data.list)
  end)

  it("refuse a bad prop by name, and change nothing", function()
    local actor = spawn("parent", here)
    assert.error_matches(function()
      actor:set("radius", -1)
    end, 'parent: "radius" must be a number from 0.01 to 200, not %-1')
    assert.equal(0.4, actor.props.radius)
    assert.error_matches(function()
      spawn("parent", here, { movement = "wlak" })
    end, 'did you mean "walk"')
    assert.error_matches(function()
      spawn("parent", here, { start = "idel" })
    end, 'did you mean "idle"')
    assert.error_matches(function()
      spawn("robto", here)
    end, 'did you mean "base:robot"')
    assert.equal(1, #aggro.world.actors())
  end)

  it("inherit, and never change the parent", function()
    local child = aggro.enemy("child", { extends = "parent", attacks = { "sting" } })
    child.states.idle.enter = function(self)
      child.super.states.idle.enter(self)
      self.data.by = self.data.by .. " and child"
    end
    local old, young = spawn("parent", here), spawn("child", here)
    aggro.sim.step()
    assert.same({ "parent", "parent and child" }, { old.data.by, young.data.by })
    assert.same(
      { 3, { "sting" }, { "bite", "claw" } },
      { young.props.speed, young.props.attacks, old.props.attacks }
    )
    assert.same(
      { true, false, "base:child" },
      { young:is("parent"), old:is("base:child"), young:type() }
    )
  end)

  it("pass a later patch to a child, except where the child has its own", function()
    aggro.enemy("child", { extends = "parent" })
    aggro.enemy("stubborn", { extends = "parent", speed = 3 })
    local patched = aggro.patch("parent")
    patched.props.speed = 9
    patched.states.idle.on.ping = function(self)
      self.data.pinged = true
    end
    local child, stubborn = spawn("child", here), spawn("stubborn", here)
    aggro.emit("ping")
    aggro.sim.step()
    assert.same({ 9, 3, true }, { child.props.speed, stubborn.props.speed, child.data.pinged })
  end)

  for round = 1, 2 do
    it("start each spec unpatched, round " .. round, function()
      local robot = aggro.patch("robot")
      robot.props.health = robot.props.health + 1
      assert.equal(51, spawn("robot", here):health())
    end)
  end

  it("are listed in order, and cannot be defined twice", function()
    local names, sorted = aggro.types(), aggro.types()
    table.sort(sorted)
    assert.same(sorted, names)
    assert.matches("base:knight .*base:parent .*base:troll", table.concat(names, " "))
    assert.error_matches(function()
      aggro.actor("parent")
    end, "already defined, at .*types_spec.lua:%d+")
  end)

  it("can be picked by filter, nearest first", function()
    local far, near =
      spawn("parent", vec3(5, 0, 0), { tags = { "boss" } }), spawn("parent", vec3(2, 0, 0))
    local crate = spawn("crate", vec3(3, 0, 0))
    assert.same({ near, crate, far }, aggro.world.near(here, 5))
    assert.same({ near, crate }, aggro.world.near(here, 4.9))
    assert.same({ far, near }, aggro.world.actors({ team = "enemy" }))
    assert.same({ far }, aggro.world.actors({ tag = "boss" }))
    assert.same({ far }, aggro.world.near(near, 9, { type = "parent", except = near }))
    assert.error_matches(function()
      aggro.world.actors({ teem = "enemy" })
    end, 'did you mean "team"')
  end)
end)
