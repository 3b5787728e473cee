-- Taking turns at one target. A few attackers hold a token; the rest spread round it and wait, and
-- whoever has waited longest is next.
--
-- Props: `attackers` (2), how many may attack at once; `ring_radius` (3.5), where the rest wait;
-- `token_time` (4), the seconds after which an unused token lapses.
local settings = require "ai.settings"

local tokens = {}

local setting = settings.reader({ attackers = 2, ring_radius = 3.5, token_time = 4 })

local ABSENCE = 0.25 -- seconds without asking, after which a place in the queue is lost
local LONGEST_ARC = 35 -- degrees: a longer step round the ring would cut across it
local SHORT_QUEUE = 8

---@class ai.Ticket
---@field actor aggro.Actor
---@field ends number
---@field held? boolean

---What all who wait in a long queue share, so that each need not go through it.
---@class ai.QueueSurvey
---@field index table<aggro.Actor, integer>
---@field bearings? number[] from the foe, by place in the queue

local surveys = {} ---@type table<ai.Ticket[], ai.QueueSurvey> of this tick
local surveyed_at ---@type number?

---@param queue ai.Ticket[]
---@param now number
---@return ai.QueueSurvey? # for a long one
local function drop_lapsed(queue, now)
  if surveyed_at ~= now then
    surveys, surveyed_at = {}, now
  end
  if surveys[queue] then return surveys[queue] end
  local kept = 0
  for index = 1, #queue do
    local ticket = queue[index]
    queue[index] = nil
    if ticket.ends >= now and ticket.actor:alive() then
      kept = kept + 1
      queue[kept] = ticket
    end
  end
  if kept <= SHORT_QUEUE then return nil end
  surveys[queue] = { index = {} }
  for index, ticket in ipairs(queue) do
    surveys[queue].index[ticket.actor] = index
  end
  return surveys[queue]
end

---The dead are forgotten once as many queues have been added as there were before.
---@param foe aggro.Actor
local function add_queue(foe)
  local data = aggro.world.data
  data.tokens = data.tokens or {}
  data.tokens_room = (data.tokens_room or 0) - 1
  if data.tokens_room < 0 then
    data.tokens_room = 0
    for other in pairs(data.tokens) do
      data.tokens[other] = other:alive() and data.tokens[other] or nil
      data.tokens_room = data.tokens_room + (other:alive() and 1 or 0)
    end
  end
  data.tokens[foe] = {}
end

---@param foe aggro.Actor
---@return ai.Ticket[]? # in order of arrival, less those that have lapsed
---@return ai.QueueSurvey?
local function queue_for(foe)
  local all = aggro.world.data.tokens
  local queue = all and all[foe]
  return queue, queue and drop_lapsed(queue, aggro.world.time())
end

---@param self aggro.Actor
---@param queue? ai.Ticket[]
---@param survey? ai.QueueSurvey
---@return ai.Ticket?
---@return integer # its place in the queue
local function ticket_of(self, queue, survey)
  if not queue then return nil, 1 end
  if survey then
    local index = survey.index[self] or #queue + 1
    return queue[index], index
  end
  for index, ticket in ipairs(queue) do
    if ticket.actor == self then return ticket, index end
  end
  return nil, #queue + 1
end

---Asks for a turn. Ask every tick, to keep a place in the queue.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return boolean # whether it holds a token
function tokens.take(self, foe)
  local queue, survey = queue_for(foe)
  if not queue then add_queue(foe) end
  queue = queue or aggro.world.data.tokens[foe]
  local ticket, index = ticket_of(self, queue, survey)
  ticket = ticket or { actor = self }
  queue[index] = ticket
  if survey then survey.index[self] = index end
  if ticket.held then return true end
  local most = setting(self, "attackers")
  ticket.held = index <= most
  ticket.ends = aggro.world.time() + (ticket.held and setting(self, "token_time") or ABSENCE)
  if not ticket.held then
    aggro.debug.note(self, "No attack token: number %g in line for %g", index, most)
  end
  return ticket.held
end

---Makes a token that it holds last for this long at least.
---@param self aggro.Actor
---@param foe aggro.Actor
---@param seconds number
function tokens.extend(self, foe, seconds)
  local ticket = ticket_of(self, queue_for(foe))
  if not (ticket and ticket.held) then return end
  ticket.ends = math.max(ticket.ends, aggro.world.time() + seconds + ABSENCE)
end

---Gives up its token, or its place in the queue.
---@param self aggro.Actor
---@param foe aggro.Actor
function tokens.release(self, foe)
  local queue, survey = queue_for(foe)
  local ticket, index = ticket_of(self, queue, survey)
  if not (queue and ticket) then return end
  table.remove(queue, index)
  surveys[queue] = nil
end

---@param self aggro.Actor
---@return number # the distance within which it joins the queue
function tokens.range(self)
  return 1.5 * setting(self, "ring_radius")
end

---Whether it is near enough to join the queue. From further off it would hold a token for nothing.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return boolean
function tokens.near(self, foe)
  return self:distance_to(foe) < tokens.range(self)
end

---Where to wait: on the ring, midway between its neighbours on either hand.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return vec3
function tokens.place(self, foe)
  local queue, survey = queue_for(foe)
  local center, bearings = foe:position(), survey and survey.bearings or {}
  local bearing = (self:position() - center):yaw()
  local left, right = 360, 360
  if survey then survey.bearings = bearings end
  queue = queue or {}
  for index = 1, #queue do
    bearings[index] = bearings[index] or (queue[index].actor:position() - center):yaw()
    local angle = (bearings[index] - bearing) % 360
    local other = angle == 0 and queue[index].actor
    if other and other:id() < self:id() then angle = 360 end
    if other ~= self and angle < left then left = angle end
    if other ~= self and 360 - angle < right then right = 360 - angle end
  end
  local turn = math.max(-LONGEST_ARC, math.min(LONGEST_ARC, (left - right) / 2))
  local place = center + vec3(0, 0, setting(self, "ring_radius")):rotated(bearing + turn)
  local wall = aggro.nav.raycast(center, place, settings.size(self))
  return wall and wall.position or place
end

return tokens
