---@meta
-- Rewinding. Only scripts/view/ has this.

---Rewinding the current level. Each request takes effect before the next tick.
aggro.timeline = {}

---The ticks that can be reached, or nil in a game that keeps no history. `revision` changes when
---marks are dropped or the ghosts change.
---@side view
---@return integer? first
---@return integer last
---@return integer revision
function aggro.timeline.range() end

---Goes to a tick. From then on the game plays its recorded input, and pauses where that ends.
---Editing a file replays it from that tick with the new code.
---@side view
---@param tick number
function aggro.timeline.seek(tick) end

---Discards everything after a tick, by default the current one, and returns control to the player.
---@side view
---@param tick? number
function aggro.timeline.resume(tick) end

---Whether recorded input is being played, and the tick of the last `seek`.
---@side view
---@return boolean
---@return integer?
function aggro.timeline.watching() end

---How fast the game runs, from 0.01 to 16.
---@side view
---@param speed? number
---@return number
function aggro.timeline.speed(speed) end

---@class aggro.Mark
---@field tick integer
---@field kind "state"|"event"|"damage"|"error"
---@field id? integer The actor's.
---@field text string

---What happened between two ticks, in order.
---@side view
---@param from number
---@param to number
---@return aggro.Mark[]
function aggro.timeline.marks(from, to) end

---Where actors were, five times a second, in the run that an edit replaced.
---@side view
---@param from number
---@param to number
---@return { tick: integer, id: integer, position: vec3 }[]
function aggro.timeline.ghosts(from, to) end
