-- Puts mods in order: each after those that it depends on, and otherwise by name.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

---@class kernel.Candidate
---@field path string its folder or zip
---@field manifest table
---@field problem? string why it cannot load
---@field failure? kernel.Problem the same, if its mod.lua could not be read
---@field wanted? boolean it is not there only in case another depends on it

local dependencies = {}

local COMPARISONS = {
  [">="] = { [0] = true, [1] = true },
  [">"] = { [1] = true },
  ["="] = { [0] = true },
  ["=="] = { [0] = true },
  ["<"] = { [-1] = true },
  ["<="] = { [-1] = true, [0] = true },
}

---@param a? string
---@param b? string
---@return integer # -1, 0 or 1
function dependencies.compare(a, b)
  local next_a, next_b = (a or ""):gmatch("%d+"), (b or ""):gmatch("%d+")
  for _ = 1, 3 do
    local part_a, part_b = tonumber(next_a() or 0), tonumber(next_b() or 0)
    if part_a ~= part_b then return part_a < part_b and -1 or 1 end
  end
  return 0
end

---@class kernel.Ordering
---@field found table<string, kernel.Candidate>
---@field order kernel.Candidate[]
---@field decided table<kernel.Candidate, true>
---@field chain string[] the names being decided, each needed by the one before
---@field first_problem? string

local admit ---@type fun(state: kernel.Ordering, candidate: kernel.Candidate): boolean

---@param chain string[]
---@param name string
---@return string? # such as "a -> b -> a"
local function cycle_to(chain, name)
  for i, link in ipairs(chain) do
    if link == name then return table.concat(chain, " -> ", i) .. " -> " .. name end
  end
end

---@param state kernel.Ordering
---@param wish any such as "? weather >= 2"
---@return string? problem
local function grant(state, wish)
  local optional, name, relation, version = (type(wish) == "string" and #wish < 200 and wish or ""):match(
    "^%s*(%??)%s*([%w_-]+)%s*([<>=]*)%s*([%d.]*)%s*$"
  )
  if not name or (relation ~= "" or version ~= "") and not COMPARISONS[relation] then
    return ('has the dependency %s, which should read as "base >= 0.1" does'):format(
      validate.show(wish)
    )
  end
  local other, cycle = state.found[name], cycle_to(state.chain, name)
  if cycle then return ("and %s depend on each other: %s"):format(name, cycle) end
  if not (other and admit(state, other)) then
    if optional ~= "" then return nil end
    return ("needs the mod %s, which %s"):format(
      validate.unknown(name, other and {} or state.found),
      other and "cannot be loaded" or "is not loaded; give its folder or zip with --mod"
    )
  end
  local has = other.manifest.version
  if relation ~= "" and not COMPARISONS[relation][dependencies.compare(has, version)] then
    return ("needs %s %s %s, and found %s"):format(name, relation, version, has or "no version")
  end
end

function admit(state, candidate)
  if state.decided[candidate] then return not candidate.problem end
  local name, problem = candidate.manifest.name, nil
  state.decided[candidate] = true
  candidate.wanted = true
  table.insert(state.chain, name)
  for _, wish in ipairs(candidate.manifest.dependencies or {}) do
    problem = grant(state, wish) or problem
  end
  table.remove(state.chain)
  candidate.problem = problem and ("%s/mod.lua: %s %s"):format(candidate.path, name, problem)
  state.first_problem = state.first_problem or candidate.problem
  if not problem then table.insert(state.order, candidate) end
  return not problem
end

---Gives a `problem` to each that it leaves out.
---@param found table<string, kernel.Candidate> by name
---@param first kernel.Candidate[]
---@return kernel.Candidate[]
function dependencies.order(found, first)
  local state = { found = found, order = {}, decided = {}, chain = {} }
  for _, candidate in ipairs(first) do
    -- Nothing else is reported when the game cannot load, so it carries its dependencies' problems.
    if not admit(state, candidate) and state.first_problem ~= candidate.problem then
      candidate.problem = candidate.problem .. "\n" .. state.first_problem
      break
    end
  end
  for _, candidate in native.pairs(found) do
    if candidate.wanted then admit(state, candidate) end
  end
  return state.order
end

return dependencies
