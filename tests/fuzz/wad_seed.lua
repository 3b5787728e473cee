-- Writes a small WAD to standard output: lua5.4 tests/fuzz/wad_seed.lua 2|3
local wads = dofile("tests/process/wads.lua")

local palette = wads.palette({ { 255, 0, 0 }, [230] = { 255, 255, 0 } })
local options = arg[1] == "3" and { palette = palette } or { lump = palette }
io.write(wads.file({ { "stone", 1, 230 }, { "{fence", 1, 255 } }, options))
