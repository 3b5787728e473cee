-- The parsers that are reached through Lua. Each raises an error if what it promises does not hold.
local bytecode = require "kernel.base.bytecode"
local dependencies = require "kernel.mods.dependencies"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
local settings_text = require "kernel.settings.text"

local parsers = {}

-- The first line is a pattern, and the rest is the text.
function parsers.patterns(input)
  local at = input:find("\n", 1, true) or 0
  local pattern, text = input:sub(1, at - 1), input:sub(at + 1):rep(8)
  pcall(string.gsub, text, pattern, "")
  pcall(string.match, text, pattern, -#input)
  local first, last = text:find(pattern, 2, true)
  assert(not first or text:sub(first, last) == pattern)
end

function parsers.settings(input)
  for line in input:gmatch("[^\n]+") do
    local key, value = settings_text.read(line)
    if key then
      local same_key, same_value = settings_text.read(settings_text.write(key, value))
      assert(same_key == key and plain.same(same_value, value), line)
    end
  end
end

function parsers.dependencies(input)
  local wishes = {}
  for line in input:gmatch("[^\n]+") do
    table.insert(wishes, line)
  end
  local mod = { path = "a", manifest = { name = "a", version = input, dependencies = wishes } }
  local order = dependencies.order(
    { a = mod, base = { path = "", manifest = { name = "base", version = input } } },
    { mod }
  )
  assert((order[#order] == mod) == not mod.problem)
end

function parsers.scripts(input)
  local chunk, problem = load(input, "@a.lua", "t")
  assert(not chunk or bytecode.of(chunk))
  script_files.quote(
    problems.of(problem or "a.lua:1: attempt to call a nil value (field 'x')"),
    "a.lua",
    input
  )
end

-- The input is a save's inside, which is given a good header and checksum.
function parsers.world_save(input)
  local loaded, problem =
    require("kernel.save.saves").restore(require("kernel.save.file").join("", input))
  assert(loaded or not problem:find("part of the way"), problem)
  for _ = 1, loaded and 2 or 0 do
    require("kernel.native").sim.tick()
  end
end

return parsers
