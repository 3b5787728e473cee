local gltf_writer = require "gltf_writer"
local studio = require "studio"
local support = require "support"

it("a model is drawn turned, with the texture that it is given, as that file changes", function()
  local folder = support.folder()
  finally(function()
    folder:remove()
  end)
  local writer = gltf_writer()
  folder:mod("studio", {})
  writer:write(folder, "studio/assets/sign", {
    nodes = { { mesh = 0 } },
    meshes = { { primitives = { writer:sheet(0, 2) } } },
    materials = { { pbrMetallicRoughness = { baseColorFactor = { 0.1, 0.1, 0.1, 1 } } } },
  })
  folder:shell(
    "convert -size 4x4 xc:red studio/assets/paint.png; convert -size 4x4 xc:lime lime.png"
  )
  studio.run(folder, "", function()
    stage({ ambient = "#ffffff" })
    local props =
      { model = "studio:sign.gltf", texture = "studio:paint.png", yaw = 180, model_yaw = 180 }
    world.spawn("thing", vec3(), props)
    shot()
    os.execute("cp lime.png studio/assets/paint.png")
    assert(sim.reload())
    shot()
  end)
  for number, bright in ipairs({ 1, 2 }) do
    local color = { studio.picture(folder, number):at(160, 90) }
    assert(color[bright] > 200 and color[3 - bright] < 40, table.concat(color, " "))
  end
end)
