---@meta
-- What saves.c, coroutines.c and read_only.c give the kernel.

---@class kernel.native
---@field saves table<string, function>
---@field coroutines table<string, function>
---@field read_only table<string, any>
