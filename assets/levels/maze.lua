-- The stalkers' maze. They are faster than a walk and see all round, so the way to the relic is
-- to keep a wall between you and them. S is a stalker, + a point on their rounds, and R the relic.
local plan = require "parts.plan"

local CELL, HEDGE = 3, "#3c5a48"
local ROWS = {
  "#### #####     ",
  "#### ##### ### ",
  "+        #  +# ",
  " ### ### ### # ",
  " #     #     #+",
  " # ### ##### # ",
  "   #S+     #   ",
  "## # ##### ### ",
  "+  #   #     # ",
  " ##### # ### # ",
  "     #   #S+   ",
  " ### ##### ####",
  "S+ #          R",
}

local maze = plan.new({ sky = "#1d2447", horizon = "#6b5a86", sunlight = "#b0b4e0", fog = 60 })

local far = vec3(#ROWS[1] * CELL, 3.2, #ROWS * CELL)
maze:enclosure(vec3(0, 0, 0), far, "#77736e", HEDGE)
for row, line in ipairs(ROWS) do
  for first, after in line:gmatch("()#+()") do
    local min = vec3(first - 1, 0, row - 1) * CELL
    maze:box(min, vec3((after - 1) * CELL, far.y, row * CELL), HEDGE)
  end
  for column, sign in line:gmatch("()([S+R])") do
    local middle = vec3(column - 0.5, 0, row - 0.5) * CELL
    if sign == "+" then
      maze.level.points[("post_%d_%d"):format(row, column)] = middle
    else
      maze:spawn(sign == "S" and "stalker" or "relic", middle)
    end
  end
end
maze:start(vec3(4.5 * CELL, 0, 5), "Find the relic", "base:relic")

return maze.level
