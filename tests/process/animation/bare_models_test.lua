-- Every prop and method that is about a skeleton, given a model that has none, or nothing else.
local support = require "support"

local TRIANGLE = "v -1 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 1\n"
local MODELS = {
  ["no_groups.obj"] = TRIANGLE .. "f 1 2 3\nf 1 2 4\n",
  ["groups.obj"] = TRIANGLE .. "g first\nf 1 2 3\nf 1 2 4\ng head\nf 2 3 4\n",
  ["no_vertices.gltf"] = [[{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "first", "children": [1]}, {"name": "head", "translation": [0, 1, 0]}],
    "skins": [{"joints": [0, 1]}]}]],
  ["brush.map"] = [[{ "classname" "worldspawn" {
    ( -32 0 0 ) ( -32 1 0 ) ( -32 0 1 ) wall 0 0 0 1 1
    ( 32 0 0 ) ( 32 0 1 ) ( 32 1 0 ) wall 0 0 0 1 1
    ( 0 -32 0 ) ( 0 -32 1 ) ( 1 -32 0 ) wall 0 0 0 1 1
    ( 0 32 0 ) ( 1 32 0 ) ( 0 32 1 ) wall 0 0 0 1 1
    ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall 0 0 0 1 1
    ( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) wall 0 0 0 1 1 } }
    { "classname" "info_null" "targetname" "head" "origin" "0 0 32" }]],
}

describe("a bare model", function()
  local folder
  before_each(function()
    folder = support.folder()
    local files = { ["scripts/init.lua"] = 'aggro.actor("thing", { health = 10 })' }
    for name, text in pairs(MODELS) do
      files["assets/" .. name] = text
    end
    folder:mod("a", files)
  end)
  after_each(function()
    folder:remove()
  end)

  for name in pairs(MODELS) do
    it("takes every prop and method: " .. name, function()
      folder:sim("--mod a", function()
        floor()
        local it = world.spawn("a:thing", vec3(), {
          name = "it",
          model = "a:" .. name,
          model_yaw = 180,
          zones = true,
          plant_feet = true,
        })
        assert(not it:bone("hips") and not it:clip_info("walk") and not it:ragdoll_state())
        assert(select(2, it:ragdoll(true)) == "its model has no bones")
        it:look_at(vec3(3, 1, 3))
        if it:has_socket("head") then
          it:attach("base:models/sword.glb", "head")
          it:show("head", false)
          local _, problem = pcall(it.reach, it, "head", vec3(1, 1, 1))
          assert(not problem or tostring(problem):find("no limb ends in"), tostring(problem))
          assert(select(2, it:socket_axes("head")).y > 0.99)
        else
          for _, method in ipairs({ "show", "reach", "socket_axes" }) do
            local _, problem = pcall(it[method], it, "head", method ~= "show" and vec3())
            assert(tostring(problem):find('has no socket "head"'), tostring(problem))
          end
        end
        sim.step(20)
        assert(sim.save("a.save") and sim.load("a.save"))
        local hit = aggro.physics.raycast(vec3(0, 0.5, 5), vec3(0, 0.5, -5))
        assert(hit.actor == world.find("it"))
        hit.actor:set("animations", { "base:models/knight.glb" })
        assert(not hit.actor:has_clip("walk"))
        sim.step(2)
      end)
    end)
  end

  it("has a zone for a group of an OBJ file, and can hide it", function()
    folder:write(
      "a/assets/pair.obj",
      "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 0 0\nv 3 0 0\nv 2 1 0\ng left\nf 1 2 3\ng right\nf 4 5 6\n"
    )
    local output = folder:sim("--mod a", function()
      floor()
      local props =
        { model = "a:pair.obj", zones = { weak = { node = "left" } }, movement = "none" }
      local it = world.spawn("a:thing", vec3(), props)
      local function zone_at(x)
        local hit = aggro.physics.raycast(vec3(x, 0.2, 5), vec3(x, 0.2, -5))
        return hit and hit.zone
      end
      print(zone_at(0.2), zone_at(2.2))
      it:show("left", false)
      print(zone_at(0.2), zone_at(2.2))
    end)
    assert.equal("weak\tbody\nnil\tbody\n", output)
  end)
end)
