---@meta
-- What bindings/view/loop_control.c gives the view's kernel.

---@class kernel.native
---@field game table<string, function>
---@field window table<string, function>
