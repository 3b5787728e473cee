aggro.actor("ear", { movement = "none", start = "listen" }).states.listen = {
  run = function(self)
    aggro.on("ping", function()
      self.data.heard = (self.data.heard or 0) + 1
    end)
    self:wait(99)
  end,
}
