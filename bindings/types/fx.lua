---@meta

---Visual effects. They return nothing and do not affect the simulation. They run on the world's
---clock, so they pause with it. Beyond 1,024 at once, the oldest is dropped.
aggro.fx = {}

---@class aggro.BurstOptions
---@field style? "spark"|"glow"|"smoke"|"chip" Streaks (the default), soft lights, puffs, or solid bits.
---@field count? integer 12, and at most 256.
---@field color? aggro.Color
---@field end_color? aggro.Color The colour that each particle fades to.
---@field size? number A particle's width: 0.1 m.
---@field speed? number The fastest particle's: 3 m/s.
---@field direction? vec3
---@field spread? number Degrees from `direction`: 40, or 180 without one.
---@field radius? number Particles start within this distance.
---@field gravity? number In m/s². Sparks and chips fall, and smoke rises.
---@field lifetime? number 0.5 s.

---Emits particles.
---@side both
---@param place aggro.Place
---@param options? aggro.BurstOptions
function aggro.fx.burst(place, options) end

---A glowing line that fades, such as a tracer. By default it is 0.05 m wide and lasts 0.1 s.
---@side both
---@param from aggro.Place
---@param to aggro.Place
---@param options? { color?: aggro.Color, width?: number, lifetime?: number }
function aggro.fx.beam(from, to, options) end

---Flashes an actor in one colour. By default it is white and lasts 0.15 s. It replaces the flash
---that an actor shows when it is hurt.
---@side both
---@param actor aggro.Actor
---@param options? { color?: aggro.Color, lifetime?: number }
function aggro.fx.flash(actor, options) end

---A point light that fades. On an actor it follows, and `offset` is in the actor's space. By
---default it has a brightness of 1, reaches 5 m and lasts 0.15 s.
---@side both
---@param place aggro.Place
---@param options? { color?: aggro.Color, brightness?: number, range?: number, lifetime?: number, offset?: vec3 }
function aggro.fx.light(place, options) end

---@class aggro.DecalOptions
---@field actor? aggro.Actor The actor that it sticks to.
---@field style? "hole"|"splat"|"scorch"|"ring" A ring shows in the dark, and suits a warning.
---@field size? number Its width.
---@field color? aggro.Color
---@field lifetime? number

---A decal on the level, or on an actor's model, which it moves with. By default it is a hole
---0.15 m wide and lasts 10 s. The limit is 256 at once.
---@side both
---@param position vec3
---@param normal vec3
---@param options? aggro.DecalOptions
function aggro.fx.decal(position, normal, options) end
