---@meta
-- What app/commands/check/natives.c gives the kernel.

---@class kernel.Athlete a player, as far as getting about goes
---@field radius number
---@field height number
---@field speed number
---@field jump_height number
---@field jump_distance number that it clears whatever its speed

---@class kernel.native.reach
---@field range fun(athlete: kernel.Athlete, rise: number): number the widest gap; negative if too high
---@field flood fun(athlete: kernel.Athlete, starts: vec3[]): string the ground that it can get to
---@field ground fun(who: kernel.Athlete, flood: string, low: vec3, high: vec3, reach: number, within: boolean): vec3[]

---@class kernel.native
---@field reach kernel.native.reach
