-- A table in props can be read in every way, and changed in none.
local scene = require "spec.scene"

local sim, world = aggro.sim, aggro.world

local keeper = aggro.actor("keeper", {
  model = "base:models/robot.glb",
  movement = "none",
  route = { vec3(1, 0, 0), vec3(2, 0, 0) },
  moves = { jab = { damage = 3 } },
  markers = { walk = { step = 0.1 } },
  options = { loop = false },
  tint = { 1, 0, 0 },
})

local function refused(change)
  assert.error_matches(change, "table_props_spec.lua:%d+: .*self:set.*self.data")
end

describe("a table in props", function()
  before_each(function()
    scene.floor()
  end)

  it("cannot be changed, whether it is the type's, the spawn's or was set", function()
    local actor = world.spawn("keeper", vec3(), { own = { 2, 1 } })
    actor:set("later", { 2, 1 })
    local knight = world.spawn("base:knight", vec3(5, 0, 0), { health = 3 })
    local props = actor.props
    for _, held in ipairs({
      props.route,
      props.moves.jab,
      props.own,
      props.later,
      knight.props.clips,
    }) do
      refused(function()
        held[next(held)] = 5
      end)
      refused(function()
        held.new = 5
      end)
      refused(function()
        table.insert(held, 5)
      end)
      refused(function()
        table.remove(held)
      end)
      refused(function()
        rawset(held, 1, 5)
      end)
    end
    refused(function()
      table.sort(props.own)
    end)
    for _, value in pairs(props) do
      if type(value) == "table" then refused(function()
        value[1] = 5
      end) end
    end
    assert.same({ jab = { damage = 3 } }, world.spawn("keeper", vec3(9, 0, 0)).props.moves)
  end)

  it("reads as any other table", function()
    local props = world.spawn("keeper", vec3(), { words = { "a", "b" } }).props
    assert.equal("a b", table.concat(props.words, " "))
    assert.same(
      { 2, 2, "b", 1, "a" },
      { #props.words, rawlen(props.words), rawget(props.words, 2), next(props.words) }
    )
    assert.same({ vec3(1, 0, 0), vec3(2, 0, 0) }, { table.unpack(props.route) })
    assert.same({ "a", "b" }, table.move(props.words, 1, 2, 1, {}))
    assert.is_nil(getmetatable(props.words))
    assert.equal(props.moves.jab, props.moves.jab)
  end)

  it("can be given to the runtime", function()
    local post = world.spawn("keeper", vec3(0, 0, 3))
    local actor = world.spawn("keeper", vec3(), { friends = { post }, note = { word = "hello" } })
    actor:set("senses", { "neutral" })
    actor:play("walk", actor.props.options)
    actor:emit("greeting", actor.props.note)
    local from, to = vec3(0, 1, 1), vec3(0, 1, 5)
    assert.equal(post, aggro.physics.raycast(from, to).actor)
    assert.is_nil(aggro.physics.raycast(from, to, { ignore = actor.props.friends }))
    sim.step(200)
    assert.equal("hello", sim.events("greeting")[1].word)
    assert.equal(1, #sim.events("marker"))
    assert.equal(post, actor:visible()[1])
    assert.same({ actor }, world.actors({ except = actor.props.friends }))
  end)

  it("gives the data prop as a copy that can be changed", function()
    local actor = world.spawn("keeper", vec3(), { data = { seen = {} } })
    table.insert(actor.data.seen, 1)
    assert.same({ seen = {} }, actor.props.data)
  end)

  it("can still be changed in its type, by a patch", function()
    local knight, actor = world.spawn("base:knight", vec3(5, 0, 0)), world.spawn("keeper", vec3())
    aggro.patch("base:knight").props.clips.spare, keeper.props.moves.hook = "idle", 4
    sim.step()
    assert.same({ "idle", 4 }, { knight.props.clips.spare, actor.props.moves.hook })
    aggro.patch("base:knight").props.clips.spare, keeper.props.moves.hook = nil, nil
  end)
end)
