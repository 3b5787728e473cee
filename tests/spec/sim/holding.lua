-- Calls `body` while a <close> variable is held. It is a file apart because StyLua cannot read it.
return function(close, body)
  local _ <close> = setmetatable({}, { __close = close })
  body()
end
