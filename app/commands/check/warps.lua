-- Checks the markers that a type's warps name against those that it has.
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
local validate = require "kernel.base.validate"
local value_set = require "analysis.value_set"

local warp_checks = {}

---@param clips any the prop `markers`
---@return table<string, true>
local function names_in(clips)
  local names = {}
  for _, times in next, type(clips) == "table" and clips or {} do
    for name in next, type(times) == "table" and times or {} do
      names[name] = true
    end
  end
  return names
end

---These are warnings, since an actor may be given markers when it is spawned.
---@param subject kernel.Subject
function warp_checks.run(subject)
  local type_info = subject.type_info
  local names = names_in(type_info.type.props.markers)
  if subject.heirs[1] and not next(names) then return end
  for _, word in ipairs(value_set.words(subject.sure.uses.marker)) do
    if not names[word.raw] then
      local message = ("for a warp, %s has no marker %s"):format(
        type_info.name:match(":(.*)"),
        validate.unknown(word.raw, names)
      )
      findings.add(locations.of_word(type_info, word), message, true)
    end
  end
end

return warp_checks
