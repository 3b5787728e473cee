-- It follows the player, and fights any enemy that comes near them or hurts it.
local body = require "base:parts.body"
local chase = require "base:ai.chase"
local cue = require "base:ai.cue"
local grudge = require "base:ai.grudge"
local melee = require "base:ai.melee"
local target = require "base:ai.target"
local teams = require "base:ai.teams"
local tree = require "base:ai.tree"

-- Its team is its own: one of team "player" would count as the player.
local squire = aggro.actor("squire", {

  model = "base:models/knight.glb",
  clips = { idle = "idle", walk = "walk", run = "run", attack = "attack" },
  clip_speeds = { walk = 1.5, run = 3.75 },
  weapons = { hand_right = "base:models/sword.glb", strap = "base:models/shield.glb" },
  team = "ally",
  senses = { "enemy" },
  health = 120,
  speed = 4.5,
  follow_distance = 2.5,
  guard_range = 10,
  damage = 12,
  bash = { damage = 5, windup = 0.2, knockback = 6 },
  bash_interval = 5,
  start = "serve",
})

---@param self aggro.Actor
---@param foe aggro.Actor
---@return boolean
local function menaces_player(self, foe)
  local player = aggro.world.player()
  return player ~= nil and player:alive() and player:distance_to(foe) < self.props.guard_range
end

---Keeps to one foe for as long as that is a menace, and makes sure that it fights back.
---@param self aggro.Actor
---@return aggro.Actor?
local function has_foe(self)
  local foe = target.get(self)
  local menace = foe and (menaces_player(self, foe) or grudge.held(self))
  if menace and not target.lost(self) then return foe end
  foe = target.nearest(self, menaces_player)
  if not foe then return nil end
  target.set(self, foe)
  teams.feud(self:team(), foe:team())
  return foe
end

---@type aggro.State
local follow = {
  update = function(self)
    local player = aggro.world.player()
    if player then self:move_to(player, { within = self.props.follow_distance }) end
    cue.travel(self, "run")
  end,
}

local bash = tree.cooldown(
  "bash",
  function(self)
    return self.props.bash_interval
  end,
  melee.state({
    done = "success",
    attack = function(self)
      return self.props.bash
    end,
  })
)

squire.states.serve = tree.state(tree.selector({
  tree.when(
    has_foe,
    tree.sequence({
      chase.state({ reached = "success" }),
      tree.selector({ bash, melee.state({ done = "success" }) }),
    })
  ),
  follow,
}))

squire.on.spawned = body.take_weapons
squire.on.hurt = target.note
