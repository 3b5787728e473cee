-- What an expression may be, found without running it: a set of values, never changed once made.

---A value with none of these but `id` is one about which nothing is known.
---@class kernel.Value
---@field id integer
---@field known? boolean it is `raw`
---@field raw? any
---@field kind? string what `type` gives for it, if it is not known
---@field place? kernel.Place if it was written there
---@field key? any under which a table held it
---@field fields? table<any, kernel.ValueSet> of a table that the code makes
---@field line? integer of that table's first field
---@field opened? integer the line of the word before its brace
---@field prototype? kernel.Prototype of a closure
---@field upvalues? kernel.ValueSet[]
---@field method? string it is this method of some object
---@field dotted? string it is this method of the actor, as `self.name` gives it
---@field is_key? boolean it has been used as one
---@field rivals? table<number, true> the numbers that it has been compared with
---@field path? string it is a global, or a field of one, such as "aggro.world"
---@field get? fun(key: kernel.Value, place: kernel.Place): kernel.ValueSet
---@field gives? kernel.ValueSet what a call of it does
---@field items? kernel.ValueSet[] an iterator's keys and values

---@alias kernel.ValueSet table<kernel.Value, true>

---@class kernel.ValueSets arguments or results
---@field open? boolean more may follow
---@field [integer] kernel.ValueSet

local value_set = {}

local MOST_ITEMS = 200
local last_id, interned = 0, {}

---@param value table
---@return kernel.ValueSet
---@return kernel.Value
function value_set.new(value)
  last_id = last_id + 1
  value.id = last_id
  return { [value] = true }, value
end

value_set.NOTHING = {}
value_set.NIL = value_set.new({ known = true })
value_set.ANYTHING, value_set.UNKNOWN = value_set.new({})
value_set.ANY_TEXT, value_set.BUILT = value_set.new({}) -- a string that is put together as the code runs

---@param raw any
---@param place? kernel.Place
---@param key? any
---@return kernel.ValueSet
function value_set.exactly(raw, place, key)
  if raw == nil then return value_set.NIL end
  if raw ~= raw then return value_set.ANYTHING end
  if type(raw) ~= "string" then
    place, key = nil, nil
  end
  local origin = place or type(key) == "string" and key or key ~= nil
  interned[raw] = interned[raw] or {}
  interned[raw][origin] = interned[raw][origin]
    or value_set.new({ known = true, raw = raw, place = place, key = key })
  return interned[raw][origin]
end

---@param a? kernel.ValueSet
---@param b kernel.ValueSet
---@return kernel.ValueSet # `a` itself, if `b` adds nothing
function value_set.either(a, b)
  if not a or a == b then return b end
  local both
  for value in next, b do
    both = both or not a[value] and {}
    if both then both[value] = true end
  end
  for value in next, both and a or value_set.NOTHING do
    both[value] = true
  end
  return both or a
end

---@param set kernel.ValueSet
---@param truth boolean
---@return kernel.ValueSet # those that a condition could take as `truth`
function value_set.tested(set, truth)
  local kept = {}
  for value in next, set do
    local is_true = value.kind == "userdata" or value.raw
    local is_sure = value.known or value.kind == "userdata"
    kept[value] = (not is_sure or (not is_true) ~= truth) or nil
  end
  return kept
end

---@param set? table<kernel.Value, any>
---@return kernel.Value[] # its strings
function value_set.words(set)
  local words = {}
  for value in next, set or value_set.NOTHING do
    if type(value.raw) == "string" then table.insert(words, value) end
  end
  return words
end

---@param holder kernel.Value
---@return kernel.ValueSet keys
---@return kernel.ValueSet values
function value_set.contents(holder)
  local made = holder.fields
  local keys = value_set.NOTHING
  local values = value_set.NOTHING
  local count = 0
  for key, item in next, made or type(holder.raw) == "table" and holder.raw or {} do
    count = count + 1
    if count > MOST_ITEMS then return value_set.ANYTHING, value_set.ANYTHING end
    keys = value_set.either(
      keys,
      type(key) == "string" and value_set.exactly(key, nil, key) or value_set.ANYTHING
    )
    values = value_set.either(values, made and item or value_set.exactly(item, nil, key))
  end
  if count == 0 then return value_set.ANYTHING, value_set.ANYTHING end -- it will be filled later
  return keys, made and value_set.either(values, value_set.ANYTHING) or values
end

---@param holder kernel.Value
---@param key kernel.Value
---@param place kernel.Place
---@return kernel.ValueSet
local function field(holder, key, place)
  if holder.get then return holder.get(key, place) end
  local raw = holder.raw
  if holder.known and not raw then return value_set.NOTHING end
  if not (holder.fields or type(raw) == "table") then return value_set.ANYTHING end
  if not key.known then
    return value_set.either(select(2, value_set.contents(holder)), value_set.NIL)
  end
  key.is_key = true
  if holder.fields then return value_set.either(holder.fields[key.raw], value_set.ANYTHING) end
  for _ = 1, 8 do -- through the classes of an object
    local item, meta = rawget(raw, key.raw), debug.getmetatable(raw)
    raw = meta and rawget(meta, "__index")
    if item ~= nil or not raw then return value_set.exactly(item, nil, key.raw) end
    if type(raw) ~= "table" then break end
  end
  return value_set.ANYTHING
end

---@param holders kernel.ValueSet
---@param keys kernel.ValueSet
---@param place kernel.Place
---@return kernel.ValueSet
function value_set.index(holders, keys, place)
  local found = value_set.NOTHING
  for holder in next, holders do
    for key in next, keys do
      found = value_set.either(found, field(holder, key, place))
    end
  end
  return found
end

---@param sets kernel.ValueSet[]
---@return string # the same for the same sets
function value_set.signature(sets)
  local parts = {}
  for i, set in ipairs(sets) do
    local ids = {}
    for value in next, set do
      table.insert(ids, value.id)
    end
    table.sort(ids)
    parts[i] = table.concat(ids, ",")
  end
  return table.concat(parts, " ")
end

return value_set
