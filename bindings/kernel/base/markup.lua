-- Mods' and users' text, made fit to stand in XML or HTML.
local native = require "kernel.native"

local markup = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }
local REPLACEMENT = utf8.char(0xFFFD)

---For an element's text, or an attribute in double quotes. XML cannot hold control characters,
---U+FFFE, U+FFFF or bytes that are not UTF-8, even escaped, so those are replaced.
---@param text string
---@return string
function markup.escape(text)
  text = native.repair_text(text):gsub("[\0-\8\11-\31\127]", REPLACEMENT)
  return (text:gsub("\239\191[\190\191]", REPLACEMENT):gsub('[&<>"]', ENTITIES))
end

return markup
