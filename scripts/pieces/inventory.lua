-- What an actor carries: a count for each item's name, in `actor.data.inventory`.
local inventory = {}

---@param call string
---@param item any
---@param count any
---@return number
local function checked_count(call, item, count)
  if type(item) ~= "string" then
    error(("inventory.%s: the item must be a name, not %s"):format(call, tostring(item)), 3)
  end
  if count == nil then return 1 end
  if type(count) == "number" and count >= 0 then return count end
  error(("inventory.%s: the count must be 0 or more, not %s"):format(call, tostring(count)), 3)
end

---@param actor? aggro.Actor nobody, or one that has been removed, carries nothing
---@param item string
---@return number
function inventory.count(actor, item)
  local items = actor and actor:exists() and actor.data.inventory
  return type(items) == "table" and items[item] or 0
end

---@param actor? aggro.Actor
---@param item string
---@param count? number 1
---@return boolean
function inventory.has(actor, item, count)
  return inventory.count(actor, item) >= checked_count("has", item, count)
end

---@param actor aggro.Actor
---@param item string
---@param count? number 1
---@return number # how many it now has
function inventory.give(actor, item, count)
  local total = inventory.count(actor, item) + checked_count("give", item, count)
  actor.data.inventory = actor.data.inventory or {}
  actor.data.inventory[item] = total > 0 and total or nil
  return total
end

---Takes all of them or none.
---@param actor? aggro.Actor
---@param item string
---@param count? number 1
---@return boolean # whether it had enough
function inventory.take(actor, item, count)
  local had = inventory.count(actor, item)
  local left = had - checked_count("take", item, count)
  if left < 0 then return false end
  if actor and had > 0 then actor.data.inventory[item] = left > 0 and left or nil end
  return true
end

return inventory
