-- A level is edited so that a block stands where a crate and a flyer are: walled_in.lua load|reload
local sim, world = aggro.sim, aggro.world

local function write_level(block)
  local file = assert(io.open("room.lua", "w"))
  file:write(
    ("return { boxes = { { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) }, %s } }"):format(block)
  )
  file:close()
end

aggro.actor("bat", { movement = "fly" })
write_level("")
world.load("room.lua")
local actors = {
  world.spawn("base:crate", vec3(1, 0, 0)),
  world.spawn("bat", vec3(-1, 2, 0)),
  world.spawn("bat", vec3(9, 2, 0)),
}
sim.step(5)
assert(sim.save("a.save"))
write_level("{ min = vec3(-3, 0, -3), max = vec3(3, 5, 3) }")
assert(arg[1] == "load" and sim.load("a.save") or sim.reload())
sim.step(5)
for _, actor in ipairs(actors) do
  local at = actor:position()
  print(math.max(math.abs(at.x), math.abs(at.z)) > 3 or at.y >= 5)
end
print(actors[3]:position())
