-- As `pcall`. A save or a load keeps most of what it makes until it is over, so collecting meanwhile
-- only makes the game stand still for longer. Lua still collects if memory runs out.

---@param action function
---@return boolean ok
---@return any
---@return any
return function(action, ...)
  local was_collecting = collectgarbage("isrunning")
  collectgarbage("stop")
  local ok, first, second = pcall(action, ...)
  if was_collecting then collectgarbage("restart") end
  return ok, first, second
end
