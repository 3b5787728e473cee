---@meta
-- The user's saves. Only scripts/view/ has these.

---@class aggro.Save
---@field slot string
---@field level? string
---@field time? number Seconds since that level began.
---@field modified number Seconds since 1970.
---@field date string The same in local time, such as "2026-03-01 18:05".
---@field problem? string Why it cannot be loaded.

---Saves the world as it is before the next tick. `aggro.on("saved")` gets the `slot` once the file
---is written, which for a large world is some frames later, and a `problem` if it failed.
---@side view
---@param slot string up to 40 letters, digits, "-" and "_"
function aggro.game.save(slot) end

---Loads a save before the next tick. `aggro.on("loaded")` then gets the `slot`, and either a
---`problem` or a list of `warnings`.
---@side view
---@param slot string
function aggro.game.load(slot) end

---The user's saves of this game, newest first.
---@side view
---@return aggro.Save[]
function aggro.game.saves() end
