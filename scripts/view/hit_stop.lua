-- The simulation's "hit_stop": the fight stands still for a moment, to give a blow weight.
local SECONDS, LONGEST = 0.08, 1

aggro.on("hit_stop", function(event)
  aggro.game.freeze(math.max(0, math.min(event.seconds or SECONDS, LONGEST)))
end)
