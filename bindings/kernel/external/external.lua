-- All that the simulation asks of the machine it runs on. It has three versions: live.lua asks the
-- machine, recording.lua also writes each answer on the tape, and replaying.lua reads it from there.
local live = require "kernel.external.live"
local native = require "kernel.native"

local tape = native.tape
local recording = tape and require "kernel.external.recording"
local replaying = tape and require "kernel.external.replaying"

local external = {
  is_hidden = nil, ---@type (fun(path: string): boolean)? a mod's file that is as if it were not there
}

---A game that is rewound replays its own tape, and then records again.
---@return kernel.External
local function version()
  if not tape or live.forced then return live end
  return tape.playing_back() and replaying or recording
end

---Calls a function, which gets its answers from the machine and leaves nothing on the tape.
external.unrecorded = live.force

---Asks about a path. The tape has the answer, and not how it was found.
---@param question string one word, which is stored in recordings
---@param find fun(path: string?): any, string?
---@param path? string
---@return any
---@return string? reason
function external.query(question, find, path)
  if type(path or "") ~= "string" then return find(path) end -- which refuses it
  return version().query(question, find, path)
end

---@param question string
---@param path string
---@return any
---@return string? reason
local function ask_of_visible(question, path)
  if external.is_hidden(path) then
    return question == "list" and {} or nil, "there is no " .. path
  end
  if question ~= "list" then return native.disk[question](path) end
  local names = {}
  for _, name in ipairs(native.disk.list(path)) do
    if not external.is_hidden(path .. "/" .. name) then table.insert(names, name) end
  end
  return names
end

---@param question string
---@return function # of a path
local function file_query(question)
  local ask = native.disk[question]
  local function find(path)
    if external.is_hidden and type(path) == "string" then return ask_of_visible(question, path) end
    return ask(path)
  end
  return function(path)
    return external.query(question, find, path)
  end
end

-- bindings/files/files.c describes these.
external.read = file_query("read")
external.list = file_query("list")
external.kind = file_query("kind")
external.real = file_query("real")

---@param path string on the host
---@return string?
---@return string? reason
function external.absolute(path)
  return external.query("absolute", native.disk.absolute, path)
end

---What the user asked of this run. A replay gets what was asked of the recorded one.
---@generic T: table
---@param key string
---@param request T plain data
---@return T
function external.request(key, request)
  return version().request(key, request)
end

---Makes a call that has an effect, or a new result each time. A replay gives the recorded results,
---or raises the recorded error, and does not make the call.
---@param f function that gives plain data
---@return any ...
function external.call(f, ...)
  return version().call(f, ...)
end

---@return number seconds
function external.clock()
  return external.call(native.sim.clock)
end

---Which mods load depends on the machine, so the tape has the outcome and not the search.
---@param search fun(): kernel.FoundMods which also puts them in use
---@param use fun(found: kernel.FoundMods) called in its place, with the recorded mods
---@return kernel.FoundMods
function external.find_mods(search, use)
  return version().find_mods(search, use)
end

---@param folder string a mod's, as an answer gave it
---@return string? # where that mod is on this machine, if a replay has had to find it again
function external.moved_mod(folder)
  return version().moved_mod(folder)
end

---@param seconds number how long the handlers of one tick may take together
function external.limit_tick(seconds)
  version().limit_tick(seconds)
end

---Runs a tick for a driver script.
function external.tick()
  version().tick()
end

---A handler has been stopped. How far it got depends on the machine.
function external.note_stop()
  version().note_stop()
end

return external
