-- `aggro.timeline`, and the keys that write a bug report or a spec. Those are the kernel's, since a
-- mod may not write files.
local mods = require "kernel.mods.mods"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local notices = require "kernel.view.notices"
local terminal = require "kernel.base.terminal"

local timeline = {}

local KEYS = {
  f6 = {
    write = native.reports.recording,
    ending = ".replay",
    words = "Wrote a bug report: %s replay %s",
  },
  f7 = {
    write = native.reports.spec,
    ending = "",
    shown = "_spec.lua",
    words = "Wrote a spec: %s test %s",
  },
}

---@param api table
function timeline.add_to_view(api)
  api.timeline = namespace.create("aggro.timeline", native.timeline)
end

---@param key table
local function write(key)
  local folder = mods.user_folder("data")
  if not folder then return notices.tell("There is no home folder to write to.") end
  local stem = ("%s/reports/%s_tick_%d"):format(
    folder,
    os.date("%Y-%m-%d_%H%M%S"),
    native.world.tick()
  )
  local written, problem = key.write(stem .. key.ending)
  local path = terminal.quote(stem .. (key.shown or key.ending))
  notices.tell(written and key.words:format(terminal.program(), path) or problem)
end

function timeline.frame()
  for _, control in ipairs(native.timeline.range() and native.input.presses() or {}) do
    if KEYS[control] then write(KEYS[control]) end
  end
end

return timeline
