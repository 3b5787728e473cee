---@meta

---@class kernel.native
---@field inspect table<string, function>
