-- Prints how often one ping is heard after a reload with no edit, and then after one with an edit.
local sim, world = aggro.sim, aggro.world
local FILE = "listening/scripts/init.lua"
local ear = world.spawn("listening:ear", vec3())

local function heard_after_reload()
  sim.step(2)
  assert(sim.reload())
  sim.step(2)
  ear.data.heard = 0
  aggro.emit("ping")
  sim.step(2)
  return ear.data.heard
end

print(heard_after_reload(), heard_after_reload())
local text = assert(io.open(FILE)):read("a")
assert(io.open(FILE, "w")):write((text:gsub("%+ 1", "+ 10"))):close()
print(heard_after_reload())
