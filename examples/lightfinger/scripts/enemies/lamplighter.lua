-- The boss is a guard too. Lamplight shields him, and he cannot leave a lamp unlit: so put one out,
-- and wait beside it. A ring on the floor shows where each of his blows will fall.
local ambush = require "base:stealth.ambush"
local barks = require "base:stealth.barks"
local blast = require "base:combat.blast"
local compose = require "base:ai.compose"
local cooldown = require "base:ai.cooldown"
local guard = require "base:stealth.guard"
local target = require "base:ai.target"
local wiring = require "base:pieces.wiring"

local boss = aggro.enemy("lamplighter", {
  extends = "watchman",
  title = "The Lamplighter",
  boss_bar = "The Lamplighter",
  model = "base:models/brute.glb",
  weapons = { hand_right = "base:models/mace.glb" },
  sounds = { alert = "base:sounds/brute_alert.wav", death = "base:sounds/brute_death.wav" },
  scale = 1.3,
  radius = 0.7,
  height = 3,
  health = 450,
  chase_speed = 3.2,
  reach = 2.6,
  lamp_range = 40,
  relight_time = 6,
  hunt_time = 8,
  ambush_factor = 6, -- a third of his health
  data = { thirds = 3 },
  barks = {
    lamp = { "Not one of my lamps goes out. Not one.", "Who dares?" },
    spotted = { "A moth! Come and be burned." },
    search = { "Where are you, little moth?" },
    shielded = { "Nothing can hurt me in the light!" },
    flare = { "Burn, all of you! Hounds!", "More light! MORE!" },
  },
})

---@param self aggro.Actor
---@param place vec3
---@param radius number
local function smite(self, place, radius)
  self:stop()
  self:face(target.get(self))
  self:play("attack", { loop = false, restart = true, speed = 0.65 })
  self:sound("base:sounds/heavy_swing.wav")
  local ring = { style = "ring", size = 2 * radius, color = "#ff5020", lifetime = 1.2 }
  aggro.fx.decal(place, vec3(0, 1, 0), ring)
  aggro.fx.light(place + vec3(0, 1, 0), { color = ring.color, brightness = 4, lifetime = 1.6 })
  self:wait(1.1)
  local fire = { radius = radius, damage = 40, knockback = 8, source = self, spares_allies = true }
  blast.at(place + vec3(0, 0.5, 0), fire)
  aggro.fx.burst(place, { style = "glow", color = "#ffa040", count = 60, size = 0.4, speed = 7 })
  aggro.view.send("shake", { strength = 0.7, position = place })
  self:sound("base:sounds/smash.wav")
  self:wait(1.2)
  self:face(nil)
end

boss.states.chase = compose.state({
  update = function(self)
    local thirds, foe = math.ceil(3 * self:health() / self.props.health), target.in_sight(self)
    if thirds < self.data.thirds then
      self.data.thirds = thirds
      return "flare"
    end
    if foe and self:distance_to(foe) > 5 and cooldown.take(self, "fire", 5) then
      self.data.aim = foe:position()
      return "fire"
    end
  end,
}, guard.states.chase)

boss.states.strike = {
  run = function(self)
    smite(self, self:position() + self:forward() * 1.5, 3)
    return "chase"
  end,
}

boss.states.fire = {
  run = function(self)
    smite(self, self.data.aim, 2.2)
    return "chase"
  end,
}

-- With each third of his health, he lights every lamp and calls his hounds.
boss.states.flare = {
  run = function(self)
    barks.say(self, "flare", true)
    aggro.view.send("shake", { strength = 0.4, seconds = 1.2 })
    wiring.send(self, "lamp", "on", self)
    wiring.send(self, "kennel", "use", self)
    smite(self, self:position(), 4.5)
    return "search"
  end,
}

function boss.on.hurting(self, event)
  ambush.hurting(self, event)
  if aggro.world.light_at(self) < 0.25 then return end
  event.amount = event.amount / 10
  aggro.fx.flash(self, { color = "#ffe090", lifetime = 0.5 })
  self:sound("base:sounds/clang.wav")
  barks.say(self, "shielded", true)
end

function boss.on.died(self)
  aggro.view.send("hit_stop", { seconds = 0.5 })
  wiring.send(self, "cage", "open", self)
end
