-- The bot that `aggro duel` plays by. It has a person's faults, more or less of each by its skill:
-- it sees late, its aim wanders, it fires in bursts, and it does not always answer a blow.
local eyes = require "bots.fighter.eyes"
local feet = require "bots.fighter.feet"
local hands = require "bots.fighter.hands"
local skills = require "bots.fighter.skills"

local THINK_EVERY = 4 -- ticks

---@class base.Fighter: base.Skill
---@field player aggro.Actor
---@field foes aggro.Actor[]
---@field placed_yaw number which `aim_yaw` counts from
---@field now number
---@field dt number between thoughts
---@field glimpses base.Glimpse[] what it has yet to take in
---@field sight? base.Glimpse what it has
---@field blows number[] when it will notice each
---@field aim table<string, number>
---@field stance table<string, any>

---@param duel { player: aggro.Actor, foes: aggro.Actor[], skill: string }
---@return fun(events: aggro.Event[]): integer
return function(duel)
  local bot = skills.on_the_day(duel.skill) --[[@as base.Fighter]]
  bot.player, bot.foes, bot.placed_yaw = duel.player, duel.foes, duel.player:forward():yaw()
  bot.dt, bot.glimpses, bot.blows = THINK_EVERY / aggro.tick_rate, {}, {}
  bot.aim, bot.stance = hands.create(bot), feet.create()
  return function(events)
    bot.now = aggro.world.time()
    eyes.hear(bot, events)
    eyes.look(bot)
    hands.update(bot)
    feet.update(bot)
    return THINK_EVERY
  end
end
