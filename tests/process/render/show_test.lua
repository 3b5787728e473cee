-- actor:show, in pictures and across reloads.
local gltf_writer = require "gltf_writer"
local studio = require "studio"
local support = require "support"

-- Three white sheets of one material: `body`, which is skinned, at X = 0; `arm` at X = 3; and under
-- that `sword` at X = 6. A `gem` under the sword is at X = -3.
local function write_figure(folder, name, with_gem)
  local writer, meshes = gltf_writer(), {}
  for i, x in ipairs({ 0, 3, 6, -3 }) do
    meshes[i] = { primitives = { writer:sheet(x, 2, 8) } }
  end
  local joints = {}
  for i = 1, 4 * 81 do
    joints[i] = 0
  end
  meshes[1].primitives[1].attributes.JOINTS_0 = writer:shorts("VEC4", joints)
  meshes[1].primitives[1].attributes.WEIGHTS_0 = writer:floats("VEC4", { 1, 0, 0, 0 }, 81)
  local nodes = {
    { name = "bone" },
    { name = "body", mesh = 0, skin = 0 },
    { name = "arm", mesh = 1, children = { 3 } },
    { name = "sword", mesh = 2, children = with_gem and { 4 } or nil },
    with_gem and { name = "gem", mesh = 3 } or nil,
  }
  writer:write(folder, "studio/assets/" .. name, {
    scenes = { { nodes = with_gem and { 2, 0, 1 } or { 0, 1, 2 } } },
    nodes = nodes,
    meshes = meshes,
    skins = { { joints = { 0 } } },
    materials = { { doubleSided = true, extensions = { KHR_materials_unlit = { a = 0 } } } },
  })
end

describe("actor:show", function()
  local folder
  before_each(function()
    folder = support.folder()
    write_figure(folder, "figure")
  end)
  after_each(function()
    folder:remove()
  end)

  -- Which of the gem, the body, the arm and the sword are there, for a figure of that scale.
  local function parts(picture, y, scale)
    local seen, names = studio.picture(folder, picture), {}
    for i, name in ipairs({ "gem", "body", "arm", "sword" }) do
      names[#names + 1] = seen:at(160 - 54 * (i - 2) * (scale or 1), y) > 100 and name or nil
    end
    return table.concat(names, " ")
  end

  local function take(script)
    local output, errors = studio.run(folder, "", script)
    assert.equal("", errors)
    return output
  end

  it("hides a node and all below it, for that actor alone, and shows them again", function()
    take(function()
      stage({})
      local things = {}
      for i, tint in ipairs({ "#ffffff", "#ffffff", "#ffffffc0" }) do
        things[i] =
          world.spawn("thing", vec3(0, 6 - 3 * i, 0), { model = "studio:figure.gltf", tint = tint })
      end
      things[1]:show("arm", false)
      things[3]:show("body", false)
      shot()
      things[1]:show("sword", true)
      things[2]:show("ROOT", false)
      things[3]:show("ROOT", true)
      shot()
    end)
    assert.same(
      { "body", "body arm sword", "arm sword" },
      { parts(1, 36), parts(1, 90), parts(1, 144) }
    )
    assert.same(
      { "body sword", "", "body arm sword" },
      { parts(2, 36), parts(2, 90), parts(2, 144) }
    )
  end)

  it("hides what is attached there, and the shadows", function()
    take(function()
      local wall = { min = vec3(-20, -5, 1), max = vec3(20, 9, 2), color = "#ffffff" }
      stage({ boxes = { wall }, sun = vec3(0, 0.01, -1), sunlight = "#ffffff" })
      local thing =
        world.spawn("thing", vec3(0, 0, 0), { model = "studio:figure.gltf", tint = "#000000" })
      thing:attach("studio:figure.gltf", "sword")
      thing:show("body", false)
      shot()
      thing:show("arm", false)
      shot()
    end)
    assert.equal("gem", parts(1, 90)) -- the wall, where nothing is in front of it
    assert.equal("gem body arm sword", parts(2, 90))
    assert.equal("gem body arm sword", parts(2, 90, 5 / 6)) -- where the shadows were
  end)

  it("takes a mesh's decals with it", function()
    take(function()
      stage({ ambient = "#ffffff" })
      local props = { model = "studio:figure.gltf", tint = "#000000" }
      local thing = world.spawn("thing", vec3(0, 0, 0), props)
      fx.decal(
        vec3(0, 1, -0.4),
        vec3(0, 0, -1),
        { style = "splat", size = 1, color = "#ffffff", actor = thing }
      )
      shot()
      thing:show("body", false)
      shot()
    end)
    assert.same({ "body", "" }, { parts(1, 90), parts(2, 90) })
  end)

  it("holds in a simplified mesh", function()
    local _, output = studio.run(folder, function()
      shots[2] = function()
        print(graphics.stats().triangles)
      end
    end, function()
      stage({})
      world
        .spawn("thing", vec3(0, 0.85, 0), { model = "studio:figure.gltf", scale = 0.15 })
        :show("sword", false)
      shot()
      shot()
    end)
    assert.equal("body arm", parts(1, 90, 0.15))
    assert.is_true(tonumber(output) < 3 * 256) -- in three passes
  end)

  it("is hashed, saved, and kept by name when the model is reloaded", function()
    write_figure(folder, "next", true)
    take(function()
      stage({})
      local thing = world.spawn("thing", vec3(0, 0, 0), { model = "studio:figure.gltf" })
      thing:show("ROOT", false)
      local all_hidden = sim.hash()
      thing:show("ROOT", true)
      thing:show("sword", false)
      thing:show("ROOT", false)
      assert(sim.hash() == all_hidden)
      thing:show("arm", true)
      thing:show("sword", false)
      local hash = sim.hash()
      assert(hash ~= all_hidden and sim.save("a.save"))
      thing:show("ROOT", true)
      assert(sim.load("a.save") and sim.hash() == hash)
      shot()
      local model = assert(io.open("studio/assets/next.gltf")):read("a")
      assert(io.open("studio/assets/figure.gltf", "w")):write(model):close()
      assert(sim.reload())
      shot()
      world.actors()[1]:show("sword", true)
      shot()
    end)
    assert.same({ "arm", "arm", "gem arm sword" }, { parts(1, 90), parts(2, 90), parts(3, 90) })
  end)

  it("has its nodes checked by aggro check", function()
    folder:mod("studio", {
      ["scripts/init.lua"] = function()
        local figure = aggro.actor("figure", { model = "figure.gltf" })
        function figure.on.spawned(self)
          self:show("swrd", false)
        end
      end,
    })
    local output, errors = folder:run("check studio")
    support.contains(output .. errors, 'did you mean "sword"')
  end)

  it("hides an OBJ's objects, and names a node that is not there", function()
    local square = "o %s\nv %d 0 0\nv %d 0 0\nv %d 4 0\nf -3 -2 -1\n"
    folder:write(
      "studio/assets/a.obj",
      square:format("body", 1, -1, 0) .. square:format("arm", 4, 2, 3)
    )
    local output = take(function()
      stage({ ambient = "#ffffff" })
      local thing = world.spawn("thing", vec3(0, 0, 0), { model = "studio:a.obj" })
      thing:show("body", false)
      shot()
      print(select(2, pcall(thing.show, thing, "arn", false)))
      print(select(2, pcall(thing.show, thing, "arm")))
    end)
    assert.equal("arm", parts(1, 90))
    support.contains(output, 'did you mean "arm"')
    support.contains(output, "true or false")
  end)
end)
