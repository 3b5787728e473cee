-- All that a recording may call of this command.
local specs = require "commands.test.specs"

local changes = {}

-- The paths and filters come from the tape, and no report is written.
function changes.run_specs()
  specs.run({ operands = {}, filters = {} })
end

return changes
