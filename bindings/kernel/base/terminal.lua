-- What the tools print, and how they name files on the host.
local external = require "kernel.external.external"
local native = require "kernel.native"

local terminal = {}

---Prints a line. Mods' text is in it, so nothing that a terminal would obey gets through.
---@param format string
function terminal.print(format, ...)
  local text = format:format(...):gsub("[\0-\8\11-\31\127]", "?"):gsub("\194[\128-\159]", "?")
  io.stdout:write(text, "\n")
end

---@param path string absolute
---@return string # relative, if it is within the working folder or at most two above
function terminal.relative(path)
  local here, up = (external.absolute(".") or path):gsub("/$", ""), ""
  while here ~= "" and #up <= #"../../" do
    if path:sub(1, #here + 1) == here .. "/" then return up .. path:sub(#here + 2) end
    here, up = here:match("^(.*)/"), up .. "../"
  end
  return path
end

---@param word string
---@return string # as a shell must be given it, and so that it is not taken for an option
function terminal.quote(word)
  word = word:gsub("^%-", "./-")
  return word:find("^[%w_./:-]+$") and word or "'" .. word:gsub("'", "'\\''") .. "'"
end

---@return string # the command that the user types to run this program
function terminal.program()
  local home = native.home()
  return home.game and terminal.quote((terminal.relative(home.executable):gsub("^[^/]*$", "./%0")))
    or "aggro"
end

return terminal
