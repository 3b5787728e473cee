---@meta

aggro.input = {}

---Controls are such as "w", "left shift", "mouse left", "pad a" and "pad leftx". A leading minus
---pushes the action the other way. A key is named for its place on a US keyboard.
---@param name string
---@param bindings? string|string[]
function aggro.input.action(name, bindings) end

---@param action string
---@return boolean
function aggro.input.down(action) end

---Whether it went down on this tick, or in the view on this frame.
---@param action string
---@return boolean
function aggro.input.pressed(action) end

---@param action string
---@return number
function aggro.input.axis(action) end

---Sets one of the simulation's actions that has no bindings, such as aim.
---@param action string
---@param value number|boolean
function aggro.input.set(action, value) end

---Pixels moved since the last frame, while the mouse is captured.
---@return number right
---@return number down
function aggro.input.mouse() end

---@param captured? boolean
---@return boolean
function aggro.input.capture(captured) end

---In the view: where the free pointer is, in pixels from the top left.
---@return number x
---@return number y
function aggro.input.pointer() end

---In the view: the notches that the wheel has turned in this frame, away from the user.
---@return number
function aggro.input.wheel() end

---In the view: the controls that went down in this frame, in order. A stick that is pushed left or
---up has a leading minus.
---@return string[]
function aggro.input.presses() end

---In the view: how far one key, button or axis is held, whatever it is bound to.
---@param control string
---@return number
function aggro.input.control(control) end

---In the view: the character on a key in the player's layout, so "Z" for "w" on a French keyboard.
---Nil for a control that types none, such as "left shift".
---@param control string
---@return string?
function aggro.input.label(control) end

---In the view: what the last press came from. The mouse counts as the keyboard.
---@return "keyboard"|"gamepad"
function aggro.input.device() end

---In the view: keeps the controls from the simulation, as a menu must. A button that is down when
---this ends counts only once it is pressed again.
---@param blocked? boolean
---@return boolean
function aggro.input.block(blocked) end

---In the view: the names of the simulation's actions and then the view's, as they were declared.
---@return string[]
function aggro.input.actions() end

---In the view: an action's controls.
---@param action string
---@return string[] in_force
---@return string[] declared
function aggro.input.bindings(action) end

---In the view: gives an action the user's own controls, which are saved with the settings. Nil
---brings back those that its script declares.
---@param action string
---@param bindings? string|string[]
function aggro.input.bind(action, bindings) end
