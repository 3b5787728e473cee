-- Says who wins, where two mods' patches replace the same prop, state or handler.
local locations = require "commands.check.locations"
local findings = require "commands.check.findings"
local plain = require "kernel.base.plain"
local sources = require "commands.check.sources"
local types = require "kernel.sim.types.types"

local patch_checks = {}

-- The parts of a snapshot, and how many levels of tables in each can be replaced key by key.
local PARTS = { { "props", 1 }, { "states", 3 }, { "on", 1 } }
local DEEPEST_WRAP = 12

---Whether a function holds an earlier one, and so can be taken to call it.
---@param holder any
---@param earlier function
---@param visited table
---@param depth integer
---@return boolean
local function wraps(holder, earlier, visited, depth)
  if holder == earlier then return true end
  local kind = type(holder)
  if kind ~= "function" and kind ~= "table" or visited[holder] or depth > DEEPEST_WRAP then
    return false
  end
  visited[holder] = true
  for _, item in next, kind == "table" and holder or {} do
    if wraps(item, earlier, visited, depth + 1) then return true end
  end
  for n = 1, kind == "function" and debug.getinfo(holder, "u").nups or 0 do
    local name, item = debug.getupvalue(holder, n)
    if name ~= "_ENV" and wraps(item, earlier, visited, depth + 1) then return true end
  end
  return false
end

---Calls `changed` for each slot that differs.
---@param before any
---@param after any
---@param slot string
---@param depth integer
---@param changed fun(slot: string, before: any, after: any)
local function compare(before, after, slot, depth, changed)
  if plain.same(before, after) then return end
  local nested = (type(before) == "table" or before == nil)
    and (type(after) == "table" or after == nil)
  if depth == 0 or not nested then return changed(slot, before, after) end
  before, after = before or {}, after or {}
  local keys = plain.shallow(before)
  for key in next, after do
    keys[key] = true
  end
  for key in next, keys do
    compare(
      rawget(before, key),
      rawget(after, key),
      slot .. "." .. tostring(key),
      depth - 1,
      changed
    )
  end
end

---@param author table
---@param slot string
---@return kernel.Place
local function place_of(author, slot)
  local file = author.where.file
  if not sources.named[file] then sources.read(author.mod, file) end
  return locations.find(author.where, slot:match("[^.]*$")) or author.where
end

---@param type_info kernel.Type
local function check_type(type_info)
  local writers = {}
  for n, author in ipairs(type_info.authors) do
    local following = type_info.authors[n + 1]
    local after = following and following.before or types.snapshot(type_info)
    local function changed(slot, old, new)
      local loser = writers[slot]
      writers[slot] = author.mod ~= type_info.mod and author or nil
      if
        not loser
        or loser.mod == author.mod
        or type(old) == "function" and wraps(new, old, {}, 0)
      then
        return
      end
      if not (findings.checked[author.mod.name] or findings.checked[loser.mod.name]) then return end
      local other = place_of(loser, slot)
      local message =
        "%s and %s both replace %s of %s; %s wins, as it loads later (the other is at %s:%d)"
      local winner = author.mod.name
      findings.add(
        place_of(author, slot),
        message:format(
          loser.mod.name,
          winner,
          slot,
          type_info.name,
          winner,
          findings.shown(other.file),
          other.line or 1
        ),
        true
      )
    end
    for i, part in ipairs(PARTS) do
      compare(author.before[i], after[i], part[1], part[2], changed)
    end
  end
end

---@param subjects kernel.Subject[]
function patch_checks.run(subjects)
  for _, subject in ipairs(subjects) do
    if subject.type_info.authors[3] then check_type(subject.type_info) end -- its own mod, and two more
  end
end

return patch_checks
