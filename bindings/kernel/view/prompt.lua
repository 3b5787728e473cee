-- One line of UTF-8 being edited, with the lines that went before.
local MOST_REMEMBERED = 200
local LONGEST = 4000
local LAST_CHARACTER = "[^\128-\191][\128-\191]*$"
local FIRST_CHARACTER = "^.[\128-\191]*"

---@class kernel.Prompt
---@field before string what is left of the cursor
---@field after string
---@field history string[]
---@field back integer how far into the history it has gone
---@field draft? string the line that it left to do so
local Prompt = {}
Prompt.__index = Prompt

---@param history string[]
---@return kernel.Prompt
function Prompt.new(history)
  return setmetatable({ before = "", after = "", history = history, back = 0 }, Prompt)
end

---@param text string
function Prompt:insert(text)
  if #self.before + #self.after < LONGEST then self.before = self.before .. text:gsub("%c", " ") end
end

---@param step integer
function Prompt:recall(step)
  local back = self.back + step
  if back < 0 or back > #self.history then return end
  if self.back == 0 then self.draft = self.before .. self.after end
  self.back = back
  self.after = ""
  self.before = self.history[#self.history + 1 - back] or self.draft or ""
end

---@return string
function Prompt:take()
  local line, history = self.before .. self.after, self.history
  self.before = ""
  self.after = ""
  self.back = 0
  if line:find("%S") and line ~= history[#history] then table.insert(history, line) end
  while #history > MOST_REMEMBERED do
    table.remove(history, 1)
  end
  return line
end

---@param key string
function Prompt:press(key)
  local before, after = self.before, self.after
  local last, first = before:match(LAST_CHARACTER) or "", after:match(FIRST_CHARACTER) or ""
  local shorter, rest = before:sub(1, #before - #last), after:sub(#first + 1)
  local edit = ({
    ["backspace"] = { shorter, after },
    ["delete"] = { before, rest },
    ["left"] = { shorter, last .. after },
    ["right"] = { before .. first, rest },
    ["home"] = { "", before .. after },
    ["end"] = { before .. after, "" },
    ["ctrl u"] = { "", after },
    ["ctrl k"] = { before, "" },
    ["ctrl w"] = { before:reverse():gsub("^%s*%S*", ""):reverse(), after },
  })[({ ["ctrl a"] = "home", ["ctrl e"] = "end" })[key] or key]
  if edit then
    self.before = edit[1]
    self.after = edit[2]
  elseif key == "up" or key == "down" then
    self:recall(key == "up" and 1 or -1)
  end
end

return Prompt
