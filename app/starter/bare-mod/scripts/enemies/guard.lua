-- Save this file while the game is running, and the guard changes in the middle of the fight.
local guard = aggro.enemy("guard", { tint = "#ff9977", health = 40, speed = 3, start = "watch" })

-- Returning a state's name goes there.
guard.states.watch = {
  update = function(self)
    if self:visible()[1] then return "chase", "saw a foe" end
  end,
}

guard.states.chase = {
  update = function(self, dt)
    local foe = self:visible()[1]
    if not foe then return "watch", "lost the foe" end
    self:move_to(foe)
    if self:can_strike(foe, 1.5) then foe:hurt(10 * dt, self) end -- never through a wall or door
  end,
}

-- It goes after whoever hurts it, seen or not.
function guard.on.hurt(self, event)
  if event.source and event.source:alive() then self:move_to(event.source) end
end
