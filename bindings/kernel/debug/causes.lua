-- Finds the line that made a change of state. `go` knows its caller. A callback has returned by the
-- time that its answer is known, so its line is looked for afterwards, and only when somebody asks:
-- in the code as it now is, by the words of the reason and the state.
local error_log = require "kernel.base.error_log"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local state_log = require "kernel.sim.actors.state_log"

local causes = {}

local CALLBACKS = { enter = true, update = true, run = true }
local MOST_VISITS, MOST_KEPT = 4000, 1000

---@type table<kernel.Type, table<string|integer, any>> by change; [1] counts them
local kept = native.weak("k")

---Calls `visit` with each line of a file from `first` on, but comments, until it gives true.
---@param path string
---@param first integer
---@param visit fun(line: string, number: integer): any
---@return integer? number
function causes.search(path, first, visit)
  local number = 0
  for line in (modules.files[path] and modules.files[path].text or ""):gmatch("[^\n]*") do
    number = number + 1
    if number >= first and not line:find("^%s*%-%-") and visit(line, number) then return number end
  end
end

---@param line string
---@param word? string
---@return any
local function quotes(line, word)
  return word and (line:find('"' .. word .. '"', 1, true) or line:find("'" .. word .. "'", 1, true))
end

---The lines of a mod's function, and the words in them.
---@param f function
---@param visit fun(line: string, place: string)
---@return table<string, true>?
local function read(f, visit)
  local info, words = debug.getinfo(f, "S"), {}
  local path = info.source:match("^@(.*)")
  if not modules.files[path] then return nil end
  causes.search(path, info.linedefined, function(line, number)
    if number > info.lastlinedefined then return true end
    visit(line, path .. ":" .. number)
    for word in line:gmatch("[%a_][%w_]*") do
      words[word] = true
    end
  end)
  return words
end

---Reads the handlers, and then what they may call, the nearest first.
---@param handlers function[]
---@param visit fun(line: string, place: string)
local function walk(handlers, visit)
  local queue, done, at = {}, {}, 0
  local function add(value, words)
    local mark = type(value) == "function" and value or type(value) == "table" and words
    if not mark or done[value] == mark or #queue >= MOST_VISITS then return end
    done[value], queue[#queue + 1] = mark, { value, words }
  end
  for _, handler in ipairs(handlers) do
    add(handler)
  end
  while queue[at + 1] do
    at = at + 1
    local value, words = queue[at][1], queue[at][2]
    if type(value) == "function" then
      words = read(value, visit)
      for n = 1, words and debug.getinfo(value, "u").nups or 0 do
        local name, held = debug.getupvalue(value, n)
        if name ~= "_ENV" then add(held, words) end
      end
    else
      -- Of a library, only what the caller names. An object's methods are in its metatable.
      for key, item in native.pairs(plain.shallow(value)) do
        if words[key] or CALLBACKS[key] or type(key) ~= "string" then add(item, words) end
      end
      local meta = debug.getmetatable(value)
      add(meta and rawget(meta, "__index"), words)
    end
  end
end

---@param type_info kernel.Type
---@param change table
---@param cause string
---@return string|false
local function locate(type_info, change, cause)
  local state, event = type_info.type.states[change.from] or {}, cause:match("^on%.(.*)")
  local handlers = { event and state.on and state.on[event] or not event and state[cause] or nil }
  handlers[#handlers + 1] = event and type_info.type.on[event]
  local best, most = handlers[1] and error_log.place_of(handlers[1]), 0
  walk(handlers, function(line, place)
    local score = (quotes(line, change.reason) and 4 or 0) + (quotes(line, change.to) and 2 or 0)
    if score > 0 and line:find("return", 1, true) then score = score + 1 end
    if score > most then
      best, most = place, score
    end
  end)
  return best or false
end

---@param machine kernel.StateMachine
---@param index integer in its history
---@return string? # "file:line"; nothing for a change that the runtime made, or one from a save
function causes.source(machine, index)
  local change, type_info = state_log.at(machine, index), machine.type_info
  local cause = change.cause
  if not cause or cause == "" then return nil end
  if not (CALLBACKS[cause] or cause:find("^on%.") and not cause:find("%.lua:%d+$")) then
    return cause
  end
  if not kept[type_info] or kept[type_info][1] == MOST_KEPT then kept[type_info] = { 0 } end
  local known = kept[type_info]
  local key = (change.from or "") .. "\0" .. change.to .. "\0" .. cause .. (change.reason or "")
  if known[key] == nil then
    known[key], known[1] = locate(type_info, change, cause), known[1] + 1
  end
  return known[key] or nil
end

return causes
