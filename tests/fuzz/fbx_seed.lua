-- Prints a small FBX file: fbx_seed.lua text|binary
package.path = "tests/process/?.lua"
local fbx = require "content.fbx"
local snake = require "content.fbx_snake"

io.write(fbx[arg[1]](snake({ texture = "skin.png" })))
