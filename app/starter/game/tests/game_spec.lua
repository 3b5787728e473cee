-- A bot plays the whole game, through its menus.
local sim, world = aggro.sim, aggro.world

local function run_to_the_exit()
  local player, exit = world.player(), world.actors({ type = "base:exit" })[1]
  local path = assert(aggro.nav.path(player, exit))
  local yaw = (path[2] - player:position()):yaw()
  sim.input({ aim_yaw = yaw - player.props.yaw, forward = 1, run = true, fire = true })
end

it("can be played from its title to its ending", function()
  sim.launch()
  sim.choose("New game")
  sim.choose("Normal")
  assert(sim.step_until(function()
    if sim.screen().name then return true end
    run_to_the_exit()
  end, 60 * 60))
  assert.equal("ending", sim.screen().name)
end)
