---@meta
-- What app/commands/model/natives.c gives the Lua of `aggro model`.

---@class kernel.ModelRequest
---@field operands string[] a file or a type, and then files of more clips
---@field clip? string
---@field texture? string
---@field draw? string
---@field window boolean
---@field seconds? number
---@field frames integer
---@field yaw number

---@class kernel.ClipFacts
---@field name string
---@field seconds number
---@field travel vec3
---@field turn number

---@class kernel.NodeFacts
---@field name string
---@field position vec3 at rest
---@field parent? integer
---@field has_mesh? boolean
---@field is_joint? boolean

---@class kernel.ModelFacts
---@field clips kernel.ClipFacts[]
---@field nodes kernel.NodeFacts[]
---@field parts { name: string, node: integer }[]
---@field morphs { name: string, node: integer }[]
---@field is_humanoid boolean
---@field min vec3
---@field max vec3
---@field triangles integer

---@class kernel.native.model
---@field describe fun(subject: string|aggro.Actor): kernel.ModelFacts?, string?
---@field hold fun(actor: aggro.Actor, clip: integer, seconds: number)
---@field shown fun(actor: aggro.Actor, node: integer, shown?: boolean): boolean
---@field places fun(actor: aggro.Actor): vec3[]

---@class kernel.native
---@field model kernel.native.model
