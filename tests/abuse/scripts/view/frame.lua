local calls = require "calls"

local function rounds()
  local caller, actors = aggro.world.find("caller"), aggro.world.actors()
  local props = aggro.storage.props or caller.props
  aggro.storage.props = props
  for _ = 1, 10 do
    calls.round("view", props, actors, aggro.storage.earlier)
  end
  aggro.storage.earlier = actors[#actors]
end

aggro.on("frame", function()
  pcall(rounds)
end)
