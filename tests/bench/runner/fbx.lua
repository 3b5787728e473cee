-- How long an FBX file takes to load.
local bench = require "runner.bench"
local report = require "runner.report"

package.path = package.path .. ";tests/process/?.lua"
local fbx = require "content.fbx"
local snake = require "content.fbx_snake"

---The whole of `aggro model`, in wall time, as the converter is another process.
---@param label string
---@param path string
---@param target? number
local function row(label, path, target)
  local script = [[TIMEFORMAT='{"seconds": %R}'; time "$0" model "$1" >/dev/null]]
  local got = bench.in_turn({ load = { "bash", "-c", script, bench.aggro, path } }).load
  local file = assert(io.open(path))
  label = ("%s, %.1f MB"):format(label, file:seek("end") / 1e6)
  file:close()
  report.row({ label, got.seconds, unit = "s", under = target })
end

---@param bytes string
---@return string path
local function written(bytes)
  local path = bench.scratch .. "/snake.fbx"
  assert(io.open(path, "wb")):write(bytes):close()
  return path
end

return function()
  report.heading("Loading FBX")
  row("a small .glb, for comparison", "assets/models/sword.glb")
  local mesh = { bones = 65, rings = 340, sides = 340 }
  row("231,200 triangles, compressed", written(fbx.binary(snake(mesh))), 1)
  local takes = { bones = 65, takes = 60, keys = 90 }
  row("60 takes of 65 bones", written(fbx.binary(snake(takes))), 1)
  local text = { bones = 65, rings = 200, sides = 180, takes = 4, keys = 60 }
  row("72,000 triangles, as text", written(fbx.text(snake(text))), 1)
  local man = bench.outside("data/models/Male_Casual.fbx")
  if man then row("Male_Casual.fbx", man) end
end
