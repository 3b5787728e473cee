-- Making one state out of several.
local compose = {}

---Where a state of the library goes next: a state's name, or a function that gives one.
---@alias ai.Next string|fun(self: aggro.Actor): string?

---@param first? function
---@param second? function
---@param always? boolean whatever the first answers
---@return function?
local function chain(first, second, always)
  if not (first and second) then return first or second end
  return function(self, argument)
    local answer, reason = first(self, argument)
    if answer ~= nil and not always or not self:exists() then return answer, reason end
    return second(self, argument)
  end
end

---A part that dozes is left out. The whole dozes only if every part does.
---@param updates function[]
---@return function?
local function update_all(updates)
  if not updates[2] then return updates[1] end
  local function whole(self, dt)
    local answer, reason
    local dozing = true
    for index = 1, #updates do
      local update = updates[index]
      if self:dozing(update) then
        answer, reason = nil, update
      else
        answer, reason = update(self, dt)
      end
      if reason ~= update then
        dozing = false
        if answer ~= nil or not self:exists() then break end
      end
    end
    if dozing then return nil, whole end
    return answer, reason
  end
  return whole
end

---Each callback and handler of the result calls those of the parts in order, until one names a
---state. Every `exit` is called. At most one part may have a `run`.
---@param ... aggro.State
---@return aggro.State
function compose.state(...)
  local whole, updates = { on = {} }, {}
  for index = 1, select("#", ...) do
    local part = select(index, ...)
    if type(part) ~= "table" then
      error(("compose.state: argument %d must be a state, not a %s"):format(index, type(part)), 2)
    end
    if whole.run and part.run then error("compose.state: only one part may have a run", 2) end
    for key, callback in pairs(part) do
      if key == "update" then
        table.insert(updates, callback or nil)
      elseif key ~= "on" then
        whole[key] = chain(whole[key], callback, key == "exit")
      end
    end
    for name, handler in pairs(part.on or {}) do
      whole.on[name] = chain(whole.on[name], handler)
    end
  end
  whole.update = update_all(updates)
  return whole
end

---What a callback returns to go to `next`. With no `next` it stays.
---@param self aggro.Actor
---@param next? ai.Next
---@param reason string
---@return string? state
---@return string reason
function compose.go(self, next, reason)
  if type(next) == "function" then return next(self), reason end
  return next, reason
end

return compose
