local calls = require "calls"

local function rounds()
  local actors = aggro.world.actors()
  -- Finding the caller copies its props, which takes more allocations than a starved frame gets.
  local props = aggro.storage.props or aggro.world.find("caller").props
  aggro.storage.props = props
  for _ = 1, 10 do
    calls.round("view", props, actors, aggro.storage.earlier)
  end
  aggro.storage.earlier = actors[#actors]
end

aggro.on("frame", function()
  pcall(rounds)
end)
