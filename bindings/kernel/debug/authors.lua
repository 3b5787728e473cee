-- Which mod wrote each prop and handler of an actor: the one that defined its type, a parent's, or
-- the last whose patch changed it.
local native = require "kernel.native"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local script_files = require "kernel.base.script_files"

local authors = {}

local PROPS, STATES, ON = 1, 2, 3 -- as a snapshot has them

---@param root any
---@param way any[]
---@return any
local function follow(root, way)
  for _, key in ipairs(way) do
    if type(root) ~= "table" then return nil end
    root = rawget(root, key)
  end
  return root
end

---@param type_info kernel.Type
---@param way any[]
---@return any
local function value_in(type_info, way)
  return follow({ type_info.type.props, type_info.type.states, type_info.type.on }, way)
end

---@param type_info kernel.Type
---@param way any[]
---@return boolean
local function is_inherited(type_info, way)
  if not type_info.parent then return false end
  local own = way[1] == PROPS and type(type_info.inherited.props.values[way[2]]) == "function"
  return not own and plain.same(value_in(type_info.parent, way), value_in(type_info, way))
end

---@param type_info kernel.Type
---@param way any[]
---@return { mod: kernel.Mod, where: kernel.Place }
---@return kernel.Type # that it wrote it in
local function author_of(type_info, way)
  if is_inherited(type_info, way) then return author_of(type_info.parent, way) end
  for i = #type_info.authors, 2, -1 do
    local author = type_info.authors[i]
    if not plain.same(follow(author.before, way), value_in(type_info, way)) then
      return author, type_info
    end
  end
  return type_info.authors[1] or type_info, type_info
end

---A handler's own line if it is in the author's file, or else the next line there that assigns it.
---@param where kernel.Place
---@param way any[]
---@param value any
---@return kernel.Place
local function place_in(where, way, value)
  local own = type(value) == "function" and places.of_function(value)
  if own and own.file == where.file then return own end
  local assigned = "%f[%w_]" .. way[2]:gsub("%p", "%%%0") .. "%f[^%w_][%w_.\"'%]]*%s*="
  if way[1] ~= PROPS then assigned = (way[1] == STATES and "states%p+" or "on%p+") .. assigned end
  local number = script_files.search(where.file, where.line or 1, function(line)
    return line:find(assigned)
  end)
  return number and places.at(where.file, number) or where
end

---@param type_info kernel.Type
---@param name string
---@param way any[]
---@return aggro.Credit
local function credit(type_info, name, way)
  local author, written_in = author_of(type_info, way)
  return {
    name = name,
    mod = author.mod.name,
    type = written_in.name,
    patched = author ~= written_in.authors[1] and author ~= written_in,
    source = place_in(author.where, way, value_in(type_info, way)).label,
  }
end

---@param type_info kernel.Type
---@return aggro.Credit[]
local function handlers_of(type_info)
  local list = {}
  local function add(prefix, holder, ...)
    for key, value in native.pairs(plain.shallow(holder or {})) do
      local way = { ... }
      way[#way + 1] = key
      if type(value) == "function" and type(key) == "string" then
        list[#list + 1] = credit(type_info, prefix .. key, way)
      end
    end
  end
  add("on.", type_info.type.on, ON)
  for name, state in native.pairs(plain.shallow(type_info.type.states)) do
    if type(name) == "string" then
      add("states." .. name .. ".", state, STATES, name)
      add("states." .. name .. ".on.", rawget(state, "on"), STATES, name, "on")
    end
  end
  return list
end

---@param type_info kernel.Type
---@return { props: aggro.Credit[], handlers: aggro.Credit[] }
function authors.of(type_info)
  local props = {}
  for key in native.pairs(plain.shallow(type_info.type.props)) do
    if type(key) == "string" then props[#props + 1] = credit(type_info, key, { PROPS, key }) end
  end
  return { props = props, handlers = handlers_of(type_info) }
end

return authors
