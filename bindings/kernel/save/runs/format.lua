-- What the writer and the reader agree on. docs/contributing/formats.md lists the kinds of record.
local pauses = require "kernel.sim.actors.pauses"

local format = {
  KIND = "\0", -- the key of a record's kind
  DEEPEST = 1000, -- calls in one coroutine
}

-- The runtime's own calls are saved by name, so that they may change from one release to the next.
---@type table<any, integer> how many arguments are saved with each
format.ARGUMENT_COUNTS = { pcall = 0, xpcall = 1, yield = 0 }
for name, pause in next, pauses do
  format.ARGUMENT_COUNTS[name] = debug.getinfo(pause, "u").nparams
end

---The error with which to give up reading a `run`, for a reason that the user is told. Any other
---error means that the record is damaged.
---@param reason string
---@return { reason: string }
function format.refusal(reason)
  return { reason = reason }
end

return format
