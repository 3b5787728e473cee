-- The parts of the API that only the simulation has, or only the view. Neither can see the other's,
-- so they are listed here, and a test keeps the lists true.
local sides = {}

local ONLY = {
  simulation = [[
    actor:after actor:attach actor:cancel actor:emit actor:face actor:go actor:heal actor:hurt
    actor:look_at actor:reach actor:guide actor:set_parent actor:turn_to
    actor:doze actor:dozing actor:wake actor:watch
    actor:move actor:move_to actor:play actor:push actor:remove actor:send actor:set actor:show
    actor:sound actor:stop actor:teleport actor:wait actor:wait_animation actor:wait_event actor:wait_move
    actor:wait_until aggro.actor aggro.emit aggro.enemy aggro.nav aggro.patch aggro.physics.fire
    aggro.physics.projectiles
    aggro.types aggro.world.load aggro.world.noise aggro.world.points aggro.world.restart
    aggro.view aggro.world.named aggro.world.point
    actor:ragdoll aggro.world.spawn aggro.world.start aggro.world.on_start]],
  view = [[
    aggro.audio.volume aggro.camera aggro.debug.authors aggro.debug.cost
    aggro.debug.draw_collider aggro.debug.draw_navmesh aggro.debug.draw_triangle
    aggro.debug.draw_zones aggro.debug.noises aggro.debug.pose
    aggro.debug.events aggro.debug.eye aggro.debug.find aggro.debug.goal aggro.debug.history
    aggro.debug.notes aggro.debug.pick aggro.debug.profile aggro.debug.scores aggro.debug.sight
    aggro.debug.watch aggro.draw aggro.game aggro.graphics aggro.input.actions aggro.input.bind
    aggro.input.bindings aggro.input.block aggro.input.capture aggro.input.control
    aggro.input.device aggro.input.label aggro.input.mouse aggro.input.pointer
    aggro.input.presses aggro.input.set aggro.input.wheel aggro.log aggro.settings
    aggro.text aggro.timeline aggro.ui aggro.window]],
}

local ADVICE = {
  simulation = "%s lives in the simulation, and not in the view, which only reads the world",
  view = "%s lives in the view, and not in the simulation; use it from a file in scripts/view/",
}

---@type table<string, "simulation"|"view">
sides.listed = {}
for side, names in next, ONLY do
  for name in names:gmatch("%S+") do
    sides.listed[name] = side
  end
end

---@param name string such as "aggro.camera.set" or "actor:hurt"
---@return ("simulation"|"view")? # nil unless only one has it
---@return string? # that in words
function sides.of(name)
  local part = sides.listed[name] and name or name:match("^(.*)%.")
  local side = sides.listed[part]
  return side, side and ADVICE[side]:format(part)
end

return sides
