-- Who fights whom. An actor's foes are the teams in its `senses` prop; this changes them in play.
local teams = {}

---Makes one actor look out for a team, as well as for those that it already does.
---@param actor aggro.Actor
---@param team string
function teams.oppose(actor, team)
  local senses = { team }
  for _, other in ipairs(actor.props.senses or {}) do
    if other == team then return end
    table.insert(senses, other)
  end
  actor:set("senses", senses)
end

---Sets every actor now in either team against the other team.
---@param first string
---@param second string
function teams.feud(first, second)
  for _, pair in ipairs({ { first, second }, { second, first } }) do
    for _, actor in ipairs(aggro.world.actors({ team = pair[1], alive = true })) do
      teams.oppose(actor, pair[2])
    end
  end
end

return teams
