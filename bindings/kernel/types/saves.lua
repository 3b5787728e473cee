---@meta
-- What saves.c, internals.c and read_only.c give the kernel.

---@class kernel.native
---@field saves table<string, function>
---@field internals table<string, function>
---@field read_only table<string, any>
