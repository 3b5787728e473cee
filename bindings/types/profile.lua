---@meta

---Timings for a span of ticks, in milliseconds of wall-clock time, averaged per tick.
---@class aggro.Profile
---@field ticks integer
---@field ms number
---@field longest_ms number
---@field world_kb number The memory that the world and its scripts hold now, including garbage.
---@field passes { name: string, ms: number }[] In the order that they run.
---@field states aggro.StateCost[] The passes `events` and `states`, divided among actors.

---@class aggro.StateCost
---@field mod string The one that defined the type.
---@field type string
---@field state? string
---@field ms number
---@field calls number Updates and events.

---Starts profiling, which slows ticks a little, and returns the timings since the last call, if
---any. `false` stops it.
---@side view
---@param on? boolean
---@return aggro.Profile?
function aggro.debug.profile(on) end

---Like `aggro.debug.profile`.
---@side simulation
---@param on? boolean
---@return aggro.Profile?
function aggro.sim.profile(on) end
