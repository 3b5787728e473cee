---@meta
-- What bindings/view/loop_control.c and window.c give the view's kernel.

---@class kernel.native
---@field game table<string, function>
---@field launch table<string, function> in the simulation, from app/natives/launch.c
---@field window table<string, function>
