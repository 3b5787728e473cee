-- Gives the view's listeners what the simulation has sent with `aggro.view.send`.
local listeners = require "kernel.mods.listeners"
local native = require "kernel.native"

local inbox = {}

local last = 0 -- the number of the last message that has been dealt with

function inbox.skip()
  last = native.ask("last_message")
end

function inbox.deliver()
  local first = last + 1
  inbox.skip()
  if first > last then return end
  for number = math.max(first, native.ask("first_message")), last do
    local message = native.ask("message", number)
    message.data.name = message.name
    listeners.call(message.data)
  end
end

return inbox
