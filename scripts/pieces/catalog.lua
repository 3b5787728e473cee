-- The props of each piece that a level's author sets. `aggro fgd` offers them, and `aggro check`
-- checks them by their kinds. The game itself never loads this.
--
-- Kinds: "actors", "place" (an actor, a point or a position), "places", "prefix" (of points),
-- "types" and "key" name something. The others are "number", "flag", "vector" and "text".

---@alias pieces.Field [string, string, string] its name, kind and meaning

---@class pieces.Entry
---@field [integer] pieces.Field
---@field brushes? boolean a map makes it of brushes

local WIRING = {
  { "target", "actors", "The names of those to tell, with commas between" },
  { "event", "text", "What they are sent: use, open, close, lock, unlock, on, off, enable..." },
  { "delay", "number", "Seconds before they are told" },
}

local SHARED = {
  { "enabled", "flag", "If not, it waits for the event enable" },
  { "message", "text", "Shown when it is set off" },
  { "sound", "text", "Played when it is set off" },
  { "noise", "number", "Metres within which enemies hear it" },
  { "removes", "actors", "The names of those to remove" },
  { "key", "key", "An item that the activator must carry" },
  { "keeps_key", "flag", "If not, the key is used up" },
  { "denied", "text", "Shown to a player without the key" },
  { "by", "text", "The teams or tags that set it off by touch, or any" },
  { "touch", "flag", "Whether a touch sets it off" },
}

local ONCE = { "once", "flag", "It works only once" }
local SHOT = { "health", "number", "With any value, shots and blows set it off" }
local SPEED = { "speed", "number", "Metres a second" }
local LOCKED = { "locked", "flag", "It waits for the event unlock" }

---@param entry pieces.Entry
---@param ... pieces.Field[]
---@return pieces.Entry
local function with(entry, ...)
  for _, fields in ipairs({ ... }) do
    table.move(fields, 1, #fields, #entry + 1, entry)
  end
  return entry
end

---@type table<string, pieces.Entry> a type that extends one of these has its fields too
return {
  ["base:trigger"] = with({
    brushes = true,
    ONCE,
    SHOT,
    { "wait", "number", "The least seconds between firings" },
    { "repeats", "number", "Seconds after which it fires again for one who stays" },
    { "count", "number", "How often it is set off for each firing" },
    { "leave_event", "text", "Sent when the last one leaves" },
  }, WIRING, SHARED),
  ["base:relay"] = { brushes = false },
  ["base:hurt_zone"] = with({
    brushes = true,
    { "damage", "number", "Each second" },
    { "kind", "text", "Of the damage" },
  }, WIRING, SHARED),
  ["base:push_zone"] = with({
    brushes = true,
    { "push", "vector", "Metres a second: x, up, z" },
  }, WIRING, SHARED),
  ["base:switch"] = with({
    ONCE,
    SHOT,
    { "off_event", "text", "Sent in place of event when it goes off" },
    { "returns_after", "number", "Seconds until it goes off by itself" },
    { "usable", "flag", "Whether the use key works it" },
  }, WIRING, SHARED),
  ["base:pickup"] = with({
    { "item", "text", "What it adds to the inventory" },
    { "count", "number", "How many" },
    { "heal", "number", "The health that it gives" },
    { "returns_after", "number", "Seconds until it comes back" },
    { "tint", "text", "#rrggbb" },
  }, WIRING, SHARED),
  ["base:checkpoint"] = with({
    ONCE,
    { "safe_range", "number", "It waits until nobody within these metres is after the player" },
  }, WIRING, SHARED),
  ["base:teleporter"] = with({
    { "to", "place", "The name of a point or an actor; without it, the target" },
    { "facing", "number", "The yaw on arrival, in place of the destination's" },
  }, WIRING, SHARED),
  ["base:spawner"] = with({
    ONCE,
    { "kind", "types", "The types that it brings, with commas between" },
    { "count", "number", "How many are in the first wave" },
    { "waves", "text", "How many waves, or the count of each: 3 5 8" },
    { "more", "number", "How many more are in each wave than in the last" },
    { "most_alive", "number", "It waits while this many are alive" },
    { "interval", "number", "Seconds between one enemy and the next" },
    { "rest", "number", "Seconds between waves" },
    { "at", "prefix", "They appear at the points whose names start with this" },
    { "auto", "flag", "It starts with the level" },
  }, WIRING, SHARED),
  ["base:exit"] = with({
    { "to", "text", "A level; without it, the game's next" },
  }, WIRING, SHARED),
  ["base:door"] = with({
    brushes = true,
    LOCKED,
    { "key", "key", "An item that unlocks it" },
    { "open_time", "number", "Seconds that it takes to open" },
    { "closes_after", "number", "Seconds that it stays open" },
    { "health", "number", "With this, it can be broken" },
    { "hinge", "text", "left or right; without it, the door slides" },
    { "slide", "vector", "Its whole travel, in metres: x, up, z" },
    { "auto", "text", "It opens for those who come near" },
    { "usable", "flag", "If not, only events work it" },
    { "denied", "text", "Shown to a player who finds it locked" },
    { "group", "text", "Doors of one group work together" },
  }, WIRING),
  ["base:lift"] = with({
    brushes = true,
    SPEED,
    LOCKED,
    { "rise", "number", "Metres from its first stop to its second" },
    { "stops", "places", "The names of the points at which it stops" },
    { "wait", "number", "Seconds at each stop" },
    { "returns_after", "number", "Seconds until it goes back when it is empty" },
  }, WIRING),
  ["base:platform"] = with({
    brushes = true,
    SPEED,
    { "stops", "places", "The names of the points that it visits, or how those start" },
    { "route", "text", "back, loop or once" },
    { "wait", "number", "Seconds at each stop" },
    { "moving", "flag", "It starts with the level" },
    { "turns_back", "flag", "It goes back after someone has blocked it for 2 s" },
    { "damage", "number", "Dealt twice a second to one who blocks it" },
  }, WIRING),
  ["base:light"] = with({
    { "lit", "flag", "Whether it starts lit" },
    { "range", "number", "Metres" },
    { "strength", "number", "1 is as bright up close as the sun" },
    { "color", "text", "#rrggbb" },
  }, WIRING),
}
