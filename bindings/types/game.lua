---@meta
-- The game around the world. Only scripts/view/ has these.

---What is asked for happens before the next tick.
aggro.game = {}

---Stops the ticks, or lets them go on. Frames and reloads go on in any case.
---@param paused? boolean
---@return boolean
function aggro.game.pause(paused) end

---The levels of every loaded mod, such as "base:yard", with the game's own first.
---@return string[]
function aggro.game.levels() end

---Starts one of those. If it cannot be loaded the error is shown, and the old level plays on.
---@param level string
function aggro.game.start(level) end

---Starts the level that is being played again.
function aggro.game.restart() end

---Saves the settings and closes the window.
function aggro.game.quit() end

---How the view was opened: "level" if the command line had `--level` or `--mod`, "screenshot" if
---there is no window, and otherwise "title".
---@return "title"|"level"|"screenshot"
function aggro.game.launch() end

---The `title` in the game's manifest.
---@return string
function aggro.game.title() end

---Where the user puts mods, or nil for a user with no home.
---@return string?
function aggro.game.mod_folder() end

aggro.window = {}

---Fills the desktop, or goes back to a window.
---@param fullscreen? boolean
---@return boolean
function aggro.window.fullscreen(fullscreen) end

---In the desktop's units, from 320 by 180 up to 8,192. With no window, it sizes the screenshots.
---@param width number
---@param height number
function aggro.window.resize(width, height) end

---Pixels for each of the desktop's units: 2 on many dense displays.
---@return number
function aggro.window.density() end

---No tick runs while it is. A window that has only lost the keyboard plays on.
---@return boolean
function aggro.window.minimized() end

---The user's choices, which outlive the run. A bare key is this mod's, and "base:fov" another's.
aggro.settings = {}

---Gives `default` if nothing is stored, or something of another type.
---@generic T
---@param key string
---@param default? T
---@return T
function aggro.settings.get(key, default) end

---Text can be 256 bytes long. Nil takes the key out.
---@param key string
---@param value? boolean|number|string
function aggro.settings.set(key, value) end
