-- Puts the recorder between the kernel and the disk. While a game is recorded, each answer about a
-- file is noted on the tape; while the tape plays, the answers come from there.
local driver_io = require "kernel.replay.driver_io"
local error_log = require "kernel.base.error_log"
local machines = require "kernel.sim.state_machines"
local manifests = require "kernel.mods.manifests"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local stops = require "kernel.replay.stops"
local tape_values = require "kernel.replay.values"
local targets = require "kernel.mods.targets"

local tape = native.tape
local AMPLE_SECONDS = 3600

local file_io = {
  disk = {}, ---@type table<string, function> the functions of `native.files` as they were
  folders = {}, ---@type table<string, string> where a replay has found each mod
  from_disk = false, -- a replay has left the recorded scripts
  scanning = false,
}

---@param key string
---@param anywhere? boolean
---@return any
function file_io.recall(key, anywhere)
  local bytes = tape.recall(key, anywhere)
  return bytes and (tape_values.unpack(bytes))
end

---@param key string
---@param value any
function file_io.note(key, value)
  if not tape.recalling() then tape.note(key, tape_values.pack(value)) end
end

local redacted ---@type table<string, string>? each key with a host's path, by its `redacted_key`

---@param key string
---@return string
local function redacted_key(key)
  local name, path = key:match("^(%S*) ?(.*)$")
  return name .. " " .. native.files.redact(path, "all")
end

---Where this machine lacks a recorded folder, a path may spell it by its name or by its stand-in.
---@param key string
---@return any
local function recall_alike(key)
  if not redacted then
    redacted = {}
    for _, known in ipairs(tape.keys("")) do
      if known:find("^%S+ /") or known:find("^absolute ") then
        redacted[redacted_key(known)] = known
      end
    end
  end
  local known = redacted[redacted_key(key)]
  return known and file_io.recall(known)
end

---@param owner table
---@param name string
local function intercept(owner, name)
  local real = owner[name]
  file_io.disk[name] = real
  owner[name] = function(path, more)
    if more or file_io.scanning or type(path or "") ~= "string" then return real(path, more) end
    local key = name .. " " .. (path or "")
    if not tape.recalling() then
      file_io.scanning = true -- only the answer is noted, and not how it was found
      local ok, result, reason = pcall(real, path)
      file_io.scanning = false
      if not ok then error(result, 0) end
      tape.note(key, tape_values.pack({ result, reason }))
      return result, reason
    end
    local on_host = name == "absolute" or key:find("^%S+ /")
    local on_disk = file_io.from_disk and (not on_host or name == "read" and real(path))
    local answer = not on_disk and (file_io.recall(key) or on_host and recall_alike(key))
    if answer then return answer[1], answer[2] end
    return real(path)
  end
end

local moved = {} ---@type table<string, string> where each mod is, by its redacted place on the tape

---@param recorded table
---@return kernel.Candidate[] failed
function file_io.use_mods(recorded)
  for _, candidate in ipairs(recorded.order) do
    local here = file_io.folders[candidate.manifest.name] or candidate.path
    moved[native.files.redact(candidate.path, "all")], candidate.path = here, here
  end
  mods.game = mods.keep(recorded.game)
  mods.use(recorded.order, recorded.failed)
  return recorded.failed
end

local scan = manifests.scan

-- Which mods load depends on the machine, so the tape has the outcome and not the search.
---@return kernel.Candidate[]
local function scan_or_recall()
  local recorded = tape.recalling() and not (file_io.from_disk or file_io.scanning)
  if recorded then return file_io.use_mods(file_io.recall("mods")) end
  local was_scanning = file_io.scanning
  file_io.scanning = true
  local ok, failed = pcall(scan)
  file_io.scanning = was_scanning
  if not ok then error(failed, 0) end
  local order = {}
  for i, mod in ipairs(mods.list) do
    order[i] = { path = mod.folder, manifest = mod.manifest }
  end
  file_io.note("mods", { game = mods.game.name, order = order, failed = failed })
  return failed
end

function file_io.install()
  for _, name in ipairs({ "read", "list", "kind", "real", "absolute" }) do
    intercept(native.files, name)
  end
  intercept(native.origins, "changed")
  intercept(targets, "specs_under")
  local mod_in = targets.mod_in
  ---@diagnostic disable-next-line: duplicate-set-field
  function targets.mod_in(folder)
    return mod_in(folder) or folder and mod_in(moved[native.files.redact(folder, "all")])
  end
  manifests.scan = scan_or_recall
  driver_io.record()
  -- The tape says which handler stalled its ticks and when, and this machine's speed does not.
  local meter = native.meter
  function native.meter(seconds)
    meter(tape.recalling() and not file_io.from_disk and AMPLE_SECONDS or seconds)
  end
  local tidy = error_log.after_stop
  function error_log.after_stop()
    tape.interrupt()
    if tidy then tidy() end
  end
end

---@param record lightuserdata
---@param stopped_here boolean if not, an edit may have mended the script
function file_io.apply_stop(record, stopped_here)
  if stopped_here or not file_io.from_disk then stops.apply(tape.body(record)) end
end

local STATE, DATA, MODS = 0, 1, 2

---Adds the scripts' part to a digest.
---@param digest lightuserdata
function file_io.digest(digest)
  for _, machine in ipairs(machines.list) do
    if not machine.gone then
      local actor, id = machine.actor, machine.actor:id()
      tape.digest(digest, STATE, id, native.hash(0, machine.name))
      tape.digest(digest, DATA, id, plain.hash(0, { actor.data, actor.state_data }, {}))
    end
  end
  local data = require("kernel.sim.levels").data
  for i, mod in ipairs(mods.list) do
    local held = { native.stream_state(mod.stream), mod.storage, data[mod.name] or {} }
    tape.digest(digest, MODS, i, plain.hash(0, held, {}))
  end
end

---@param id integer as a digest has it, or 0
---@param is_mod boolean
---@return string
function file_io.name_of(id, is_mod)
  if is_mod then return mods.list[id] and "the mod " .. mods.list[id].name or "several mods" end
  for _, machine in ipairs(machines.list) do
    if not machine.gone and machine.actor:id() == id then return tostring(machine.actor) end
  end
  return id == 0 and "several actors" or ("actor #%d"):format(id)
end

return file_io
