---@meta
-- What app/command_line/tool.c and bindings/files/models.c give the kernel.

---@class kernel.ToolRequest
---@field operands string[]
---@field filters string[]
---@field output? string a file on the host

---@class kernel.Outline a model at rest
---@field clips { name: string, seconds: number }[]
---@field sockets { name: string, position: vec3 }[]
---@field min vec3
---@field max vec3
---@field triangles integer

---@class kernel.native
---@field vary_model fun(path: string, recipe: kernel.Recipe): string, string?
---@field bone_names fun(): table<string, true>
---@field outline fun(path: string): kernel.Outline?, string?
