---@meta

aggro.input = {}

---Declares an action, bound to controls such as "w", "left shift", "mouse left", "pad a" and
---"pad leftx". A leading minus inverts one. Keys are named by their position on a US keyboard.
---@side both
---@param name string
---@param bindings? string|string[]
function aggro.input.action(name, bindings) end

---@side both
---@param action string
---@return boolean
function aggro.input.down(action) end

---Whether it was pressed on this tick, or in the view on this frame.
---@side both
---@param action string
---@return boolean
function aggro.input.pressed(action) end

---@side both
---@param action string
---@return number
function aggro.input.axis(action) end

---Sets one of the simulation's actions that has no bindings, such as aim. A duel bot has it too.
---@side view
---@param action string
---@param value number|boolean
function aggro.input.set(action, value) end

---Pixels moved since the last frame, while the mouse is captured.
---@side view
---@return number right
---@return number down
function aggro.input.mouse() end

---@side view
---@param captured? boolean
---@return boolean
function aggro.input.capture(captured) end

---The position of the uncaptured pointer, in pixels from the top left.
---@side view
---@return number x
---@return number y
function aggro.input.pointer() end

---The mouse wheel's movement in this frame, in notches away from the user.
---@side view
---@return number
function aggro.input.wheel() end

---The controls that were pressed in this frame, in order. A stick that is pushed left or
---up has a leading minus.
---@side view
---@return string[]
function aggro.input.presses() end

---The raw value of one key, button or axis, regardless of bindings.
---@side view
---@param control string
---@return number
function aggro.input.control(control) end

---The character on a key in the player's layout, so "Z" for "w" on a French keyboard.
---Nil for a control that types none, such as "left shift".
---@side view
---@param control string
---@return string?
function aggro.input.label(control) end

---The device of the last press. The mouse counts as the keyboard.
---@side view
---@return "keyboard"|"gamepad"
function aggro.input.device() end

---Blocks input from reaching the simulation, as a menu must. A button that is held when the block
---ends is ignored until it is pressed again.
---@side view
---@param blocked? boolean
---@return boolean
function aggro.input.block(blocked) end

---The names of the simulation's actions and then the view's, in order of declaration.
---@side view
---@return string[]
function aggro.input.actions() end

---An action's current controls, and those that its script declares.
---@side view
---@param action string
---@return string[] in_force
---@return string[] declared
function aggro.input.bindings(action) end

---Rebinds an action, and stores the binding in the settings file. Nil restores the controls that
---its script declares.
---@side view
---@param action string
---@param bindings? string|string[]
function aggro.input.bind(action, bindings) end
