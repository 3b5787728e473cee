---@meta
-- The game around the world. Only scripts/view/ has these.

---Pausing, levels and saves. Each request takes effect before the next tick.
aggro.game = {}

---Pauses or resumes the simulation. Frames and reloads continue either way.
---@side view
---@param paused? boolean
---@return boolean
function aggro.game.pause(paused) end

---Holds the simulation still for a moment, as a hit-stop does. Frames and sounds continue, and the
---game's result does not change. Overlapping calls do not add up.
---@side view
---@param seconds number Up to 1.
function aggro.game.freeze(seconds) end

---The levels of every loaded mod, such as "base:yard", with the game's own first. If the game lists
---its `levels`: those in order, and then the levels of mods that it does not depend on.
---@side view
---@return string[]
function aggro.game.levels() end

---Starts a level. If it cannot be loaded, the error is shown and the current level continues.
---@side view
---@param level string
---@param data? table its start data; by default, that of the current level
function aggro.game.start(level, data) end

---As `start`, but it first empties every mod's `aggro.storage` in the simulation, and there is no
---start data unless it is given.
---@side view
---@param level string
---@param data? table
function aggro.game.new(level, data) end

---Keeps plain data between runs, apart from any save. Nil removes the key. An unqualified key is this
---mod's. It writes a file at once, and all keys together can hold 4 MB.
---@side view
---@param key string
---@param value any
function aggro.game.remember(key, value) end

---A copy of what was remembered, or nil.
---@side view
---@param key string
---@return any
function aggro.game.recall(key) end

---Tells `aggro.sim.screen` which menu this frame shows. The base menus do so themselves.
---@side view
---@param screen { name: string, items?: string[], selected?: integer }
function aggro.game.describe_screen(screen) end

---Restarts the current level.
---@side view
function aggro.game.restart() end

---Writes the settings file and closes the window.
---@side view
function aggro.game.quit() end

---How the view was opened: "level" if the command line had `--level` or `--mod`, "screenshot" if
---there is no window, and otherwise "title".
---@side view
---@return "title"|"level"|"screenshot"
function aggro.game.launch() end

---The `title` in the game's manifest.
---@side view
---@return string
function aggro.game.title() end

---The folder of installed mods, or nil if the user has no home folder.
---@side view
---@return string?
function aggro.game.mod_folder() end

aggro.window = {}

---Switches between full screen and a window.
---@side view
---@param fullscreen? boolean
---@return boolean
function aggro.window.fullscreen(fullscreen) end

---In the desktop's units, from 320 by 180 up to 8,192. With no window, it sizes the screenshots.
---@side view
---@param width number
---@param height number
function aggro.window.resize(width, height) end

---Pixels per desktop unit: 2 on many high-DPI displays.
---@side view
---@return number
function aggro.window.density() end

---The simulation is paused while the window is minimised, but not when it only loses focus.
---@side view
---@return boolean
function aggro.window.minimized() end

---Persistent user settings. An unqualified key is this mod's, and "base:fov" is another mod's.
aggro.settings = {}

---Returns `default` if nothing is stored, or if the stored value has another type.
---@side view
---@generic T
---@param key string
---@param default? T
---@return T
function aggro.settings.get(key, default) end

---A string can be up to 256 bytes long. Nil removes the key.
---@side view
---@param key string
---@param value? boolean|number|string
function aggro.settings.set(key, value) end
