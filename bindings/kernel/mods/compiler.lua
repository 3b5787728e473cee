-- Compiles a mod's source text, and refuses what is not text or has a decimal comma.
local hints = require "kernel.base.hints"
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
local validate = require "kernel.base.validate"

local compiler = { LONGEST_SOURCE = 16 * 1024 * 1024 }

-- A reload runs every file again, and most have not changed.
local compiled = {} ---@type table<string, { text: string, code: string }>

---@param text string
---@param shown string its name in errors
---@param env table
---@param owner? integer the mod whose memory it uses
---@return function
function compiler.compile(text, shown, env, owner)
  if text:sub(1, 1) == "\27" then
    validate.fail("%s is compiled Lua; only source text is loaded", shown)
  end
  if #text > compiler.LONGEST_SOURCE then validate.fail("%s is longer than 16 MB", shown) end
  local source, name = text:sub(1, 2) == "#!" and "--" .. text or text, "@" .. shown
  local outer = native.guard.set_owner(owner or 0)
  local known = compiled[shown] and compiled[shown].text == text and compiled[shown].code
  local chunk, problem = load(known or source, name, known and "b" or "t", env)
  native.guard.set_owner(outer)
  if chunk and not known then
    local line, number = native.decimal_comma(source)
    if line then
      local comma =
        problems.at(places.at(shown, line), hints.comma(number) .. "; for a list, add a space")
      problems.raise(script_files.quote(comma, shown, text))
    end
    compiled[shown] = { text = text, code = string.dump(chunk) }
  end
  if not chunk then
    local refusal = problems.of(problem)
    refusal.file = shown -- Lua shortens a long name, and some of its refusals have none
    problems.raise(script_files.quote(refusal, shown, text))
  end
  return chunk --[[@as function]]
end

return compiler
