---@meta
-- What bindings/sim/scheduler.c and bindings/debug/profile.c give the kernel.

---@class kernel.native
---@field scheduler kernel.Scheduler
---@field profile kernel.Profiler

---@class kernel.Scheduler
---@field post fun(actor: aggro.Actor, state: table|false, name: string|false, wake: number, mover?: aggro.Actor)
---@field drop fun(actor: aggro.Actor)
---@field begin fun(timed?: aggro.Actor)
---@field current fun(): aggro.Actor?
---@field create_loop fun(parts: kernel.LoopParts): function

---@class kernel.LoopParts
---@field stopped table<function, true> handlers that are not to be called
---@field changing table[] state machines that have asked for a change of state
---@field conclude function is called after an `update` that fails, gives a result or asks for a change
---@field resume fun(actor: aggro.Actor) is called when a `run` is due
---@field call_timed fun(update: function, actor: aggro.Actor, dt: number) for the timed actor

---@class kernel.Profiler
---@field begin fun(): boolean
---@field charge fun(type: string, state?: string)
---@field take fun(on?: boolean): aggro.Profile?
