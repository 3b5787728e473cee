-- Plays a level on paper: sets off all that the player can get to, until nothing more happens.
local Explorer = require "commands.check.explorer"
local athletes = require "commands.check.athletes"
local fixtures = require "commands.check.fixtures"
local level_names = require "commands.check.level_names"
local native = require "kernel.native"
local piece_fields = require "analysis.piece_fields"

---@class kernel.Playthrough
---@field draft kernel.Draft
---@field fixtures kernel.Fixture[]
---@field explorer kernel.Explorer
---@field reached table<kernel.Fixture, true>
---@field fired table<kernel.Fixture, true>
---@field boarded table<kernel.Fixture|kernel.Box, true>
---@field told table<string, table<string, true>> the events that each name has been sent
---@field items table<string, true>
---@field offered table<string, true> the items that the level's pickups give
---@field wired table<string, true> the names that any piece could tell
---@field changed? boolean
local Playthrough = {}
Playthrough.__index = Playthrough

local ANYTHING = "anything" -- as an event: a script may send any

---@param draft kernel.Draft
---@param all kernel.Fixture[]
---@param athlete kernel.Athlete
---@return kernel.Playthrough
function Playthrough.new(draft, all, athlete)
  local play = { draft = draft, fixtures = all, explorer = Explorer.new(athlete) }
  for _, set in ipairs({ "reached", "fired", "boarded", "told", "items", "offered", "wired" }) do
    play[set] = {}
  end
  for _, fixture in ipairs(all) do
    if fixture.bars then play.explorer:shut(fixture) end
    if fixture.lineage["base:pickup"] then play.offered[tostring(fixture.props.item)] = true end
    for _, name in ipairs(piece_fields.names(fixture.props.target)) do
      play.wired[name] = true
    end
  end
  return setmetatable(play, Playthrough)
end

---@param fixture kernel.Fixture
---@param event? string nil for any that does not shut or stop it
---@return boolean
function Playthrough:was_told(fixture, event)
  for _, name in ipairs(fixture.names) do
    local events = self.told[name] or {}
    if events[ANYTHING] or events[event] or level_names.in_scripts(name) then return true end
    if not event and next(events) then return true end
  end
  return false
end

---@param fixture kernel.Fixture
---@return boolean
function Playthrough:has_key(fixture)
  local key = tostring(fixture.props.key)
  return self.items[key] or not self.offered[key] and level_names.in_scripts(key)
end

---@param names any
---@param event? string
function Playthrough:tell(names, event)
  if event == "lock" or event == "close" or event == "disable" or not event then return end
  for _, name in ipairs(piece_fields.names(names)) do
    self.told[name] = self.told[name] or {}
    self.told[name][event] = true
  end
end

---@param door kernel.Fixture
---@return boolean
function Playthrough:can_open(door)
  local props = door.props
  if props.key and self:has_key(door) then return true end
  if door.lineage["base:func_door"] then return self:was_told(door) end
  if fixtures.flag(props.locked) or props.key then return self:was_told(door, "unlock") end
  return self:was_told(door)
end

---@param fixture kernel.Fixture
---@return boolean
function Playthrough:is_set_off(fixture)
  local props, reached, told = fixture.props, self.reached[fixture], self:was_told(fixture)
  if fixture.bars then return self:can_open(fixture) end
  if props.key and not self:has_key(fixture) and fixture.is_piece then return false end
  if fixture.lineage["base:teleporter"] or fixture.lineage["base:pickup"] then
    return reached and (told or fixtures.flag(props.enabled) and fixture.arm ~= nil)
      or told and fixture.lineage["base:pickup"] ~= nil
  end
  if told or props.health or fixtures.flag(props.auto) then return true end
  if not fixture.arm then
    return not self.wired[props.name] or not fixture.lineage["base:trigger"]
  end
  return reached and props.enabled ~= false and props.enabled ~= 0 or false
end

---@param teleporter kernel.Fixture
function Playthrough:teleport(teleporter)
  local to, ends = teleporter.props.to or teleporter.props.target, {}
  fixtures.add_places(self.draft, to, ends)
  for _, name in ipairs(native.kind(to) ~= "vec3" and piece_fields.names(to) or {}) do
    for _, other in ipairs(self.fixtures) do
      if other.names[1] == name or other.names[2] == name then
        table.insert(ends, other.position)
      end
    end
  end
  for _, position in ipairs(ends) do
    self.explorer:arrive(position)
  end
end

---An actor of a mod's own type may drop, or tell, whatever its props name.
---@param fixture kernel.Fixture
function Playthrough:fire_unknown(fixture)
  for key, value in native.pairs(fixture.placed.prop_set.own) do
    if type(value) == "string" and key ~= "name" then
      self:tell(value, ANYTHING)
      self.items[value] = true
    end
  end
end

---@param fixture kernel.Fixture
function Playthrough:fire(fixture)
  local props, lineage = fixture.props, fixture.lineage
  self.fired[fixture] = true
  self.changed = true
  for _, other in ipairs(fixture.is_door and self.fixtures or {}) do
    if other == fixture or fixtures.are_partners(fixture, other) then self.explorer:open(other) end
  end
  if not fixture.is_piece then return self:fire_unknown(fixture) end
  self:tell(props.target, props.event or "use")
  self:tell(props.target, props.off_event)
  self:tell(props.target, props.leave_event)
  self:tell(props.removes, ANYTHING)
  if lineage["base:pickup"] then self.items[tostring(props.item)] = true end
  if lineage["base:teleporter"] then self:teleport(fixture) end
  if native.kind(props.push) ~= "vec3" then return end
  self.explorer:board({ low = fixture.box.low, high = fixture.box.high })
  for _, point in ipairs(athletes.flight(fixture.box, props.push)) do
    self.explorer:board({ low = point, high = point })
  end
end

---All that a platform passes is got to from any of it, but each pool is on its own.
---@param fixture kernel.Fixture
function Playthrough:try_decks(fixture)
  local is_liquid = fixture.lineage["base:liquids"] ~= nil
  local is_held = fixture.props.passage == "lift" and fixtures.flag(fixture.props.locked)
  if self.boarded[fixture] or is_held and not self:was_told(fixture) then return end
  for _, deck in ipairs(fixture.decks) do
    if not self.boarded[deck] and self.explorer:gets_to(deck, is_liquid and 0 or nil) then
      for _, each in ipairs(is_liquid and { deck } or fixture.decks) do
        self.explorer:board({ low = each.low, high = each.high, liquid = is_liquid })
      end
      self.boarded[is_liquid and deck or fixture] = true
      self.changed = true
      if not is_liquid then return end
    end
  end
end

---@param fixture kernel.Fixture
function Playthrough:visit(fixture)
  local arm = fixture.arm or fixture.lineage["base:teleporter"] and 0
  if arm and not self.reached[fixture] and self.explorer:gets_to(fixture.box, arm) then
    self.reached[fixture] = true
  end
  if not self.fired[fixture] and self:is_set_off(fixture) then self:fire(fixture) end
  self:try_decks(fixture)
end

---@param exits kernel.Fixture[] it stops early once all of these are taken
function Playthrough:run(exits)
  repeat
    self.changed = false
    self.explorer:step_off()
    local left = 0
    for _, exit in ipairs(exits) do
      self:visit(exit)
      left = left + (self.fired[exit] and 0 or 1)
    end
    for _, fixture in ipairs(left > 0 and self.fixtures or {}) do
      self:visit(fixture)
    end
  until left == 0 or not self.changed
end

return Playthrough
