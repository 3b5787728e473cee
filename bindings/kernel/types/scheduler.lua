---@meta
-- What bindings/sim/scheduler.c and bindings/debug/profile.c give the kernel.

---@class kernel.native
---@field scheduler kernel.Turns
---@field profile kernel.Profiler

---@class kernel.Turns
---@field post fun(actor: aggro.Actor, state: table|false, name: string|false, wake: number, mover?: aggro.Actor)
---@field drop fun(actor: aggro.Actor)
---@field begin fun()
---@field current fun(): aggro.Actor?
---@field take function

---@class kernel.Profiler
---@field begin fun(): boolean
---@field charge fun(type: string, state?: string)
---@field take fun(on?: boolean): aggro.Profile?
