aggro.patch("base:player").on.spawned = function(self)
  print(("height %.1f"):format(self:position().y))
end
