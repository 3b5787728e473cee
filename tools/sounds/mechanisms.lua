-- The sounds of the level pieces.
local foley = require "foley"
local notation = require "notation"
local synth = require "synth"

local together, later, phrase = synth.together, synth.later, notation.phrase
local thud, crack, whoosh, metal, ticks =
  foley.thud, foley.crack, foley.whoosh, foley.metal, foley.ticks

---Something heavy runs on a rail.
---@param seconds number
---@param pitch tools.Glide
---@return tools.Voice[]
local function rumble(seconds, pitch)
  local shape = { seconds = seconds, attack = 0.08, decay = 0.4, release = 0.15 }
  local hum, grit = { wave = "saw", pitch = pitch, rough = 0.08, low = 500 }, {}
  grit.wave, grit.band, grit.flutter, grit.gain = "noise", 700, 17, 0.9
  for key, value in pairs(shape) do
    hum[key], grit[key] = value, value
  end
  return { hum, grit }
end

---@param seconds number
---@param pitch tools.Glide
---@return tools.Voice[]
local function shimmer(seconds, pitch)
  local voice = { wave = "sine", seconds = seconds, pitch = pitch, attack = 0.04, decay = 1.2 }
  voice.vibrato, voice.ring, voice.gain = { 22, 1.2 }, { 1.5, 0.3 }, 0.35
  return { voice }
end

---@type tools.Voice
local CREAK = {
  wave = "saw",
  seconds = 0.6,
  pitch = { 60, 130, 95, 150 },
  rough = 0.15,
  band = 900,
  narrow = 6,
  attack = 0.12,
  decay = 0.5,
  gain = 4,
}

---@type table<string, tools.Voice[]>
return {
  door_slide = together(later(0, 0.5, metal(0.12, 380)), rumble(0.7, { 55, 70, 66 })),
  door_creak = together(later(0, 0.4, ticks(1500, { 0, 0.05 })), { CREAK }),
  door_shut = together(thud(0.28, 115), later(0.05, 0.35, ticks(1400, { 0, 0.04 }))),
  door_locked = together(
    ticks(1100, { 0, 0.07, 0.17, 0.23 }),
    later(0, 0.5, thud(0.08, 190)),
    later(0.17, 0.5, thud(0.08, 175))
  ),
  door_unlock = together(ticks(2300, { 0, 0.09, 0.14 }), later(0.22, 0.8, metal(0.18, 620))),
  door_break = together(
    thud(0.4, 110),
    crack(0.3, { 1800, 600 }, 3),
    later(0.08, 0.5, ticks(800, { 0, 0.07, 0.18, 0.26, 0.41 }))
  ),
  lift_start = together(later(0, 0.6, metal(0.2, 260)), rumble(0.9, { 38, 62, 70 })),
  lift_stop = together(rumble(0.25, { 70, 40 }), later(0.18, 2, thud(0.3, 100))),
  lamp_on = together(later(0, 0.4, ticks(2600, { 0 })), whoosh(0.3, { 300, 900, 600 })),
  lamp_off = together(later(0, 0.4, ticks(2000, { 0 })), whoosh(0.16, { 1100, 300 })),
  lamp_break = together(
    crack(0.16, { 6000, 3500 }, 3),
    metal(0.25, 2100),
    later(0.08, 0.5, ticks(5200, { 0, 0.05, 0.13, 0.18, 0.3 }))
  ),
  lever = together(
    later(0, 0.5, ticks(1300, { 0, 0.04, 0.08, 0.12 })),
    later(0.17, 1, thud(0.14, 170)),
    later(0.17, 0.5, metal(0.2, 420))
  ),
  button = together(ticks(1900, { 0, 0.06 }), later(0.02, 0.6, thud(0.07, 320))),
  pickup = together(later(0, 0.5, whoosh(0.08, { 900, 2200 })), phrase("bell", 0.06, "A5 D6:4")),
  key = together(metal(0.12, 1900), later(0.06, 1, phrase("bell", 0.07, "D6 F#6 A6:5"))),
  heal = phrase("bell", 0.08, "D5 F#5 A5 D6:4"),
  checkpoint = together(whoosh(0.25, { 500, 1600 }), phrase("horn", 0.12, "A3 D4+F#4:4")),
  exit = phrase("bell", 0.09, "D5 A5 D6 F#6 A6:6"),
  message = phrase("bell", 0.08, "E5 B5:3"),
  spawn = together(shimmer(0.45, { 110, 330 }), whoosh(0.4, { 250, 1200 })),
  teleport = together(shimmer(0.5, { 400, 1700, 900 }), whoosh(0.3, { 900, 4000 })),
  push = together(later(0, 0.4, thud(0.12, 160)), whoosh(0.4, { 350, 1100, 1900 })),
}
