-- Writes the base game's sounds: lua5.4 tools/sounds/make.lua FOLDER.
package.path = arg[0]:gsub("make%.lua$", "?.lua") .. ";" .. package.path
local creatures = require "creatures"
local foley = require "foley"
local mechanisms = require "mechanisms"
local notation = require "notation"
local synth = require "synth"
local wav = require "wav"

local RATE = 22050

local together, later, phrase = synth.together, synth.later, notation.phrase
local thud, crack, whoosh, metal = foley.thud, foley.crack, foley.whoosh, foley.metal

---A heel, and then a sole on grit.
---@param pitch number
---@param gap number
---@return tools.Voice[]
local function step(pitch, gap)
  return together(thud(0.08, pitch), later(gap, 0.6, crack(0.08, pitch * 10)))
end

---@type table<string, tools.Voice[]>
local movement = {
  step = step(170, 0.03),
  step_2 = step(195, 0.022),
  step_3 = step(150, 0.038),
  step_heavy = together(thud(0.28, 105), later(0, 0.15, foley.ticks(900, { 0.04, 0.1 }))),
  step_metal = together(thud(0.08, 160), later(0.005, 0.5, metal(0.14, 470))),
  step_skitter = foley.ticks(2400, { 0, 0.04, 0.1 }),
  jump = together(later(0, 0.3, step(210, 0.01)), whoosh(0.2, { 500, 1300 })),
  land = together(thud(0.16, 130), later(0.045, 0.7, step(170, 0.02))),
  dodge = whoosh(0.28, { 1500, 900, 450 }),
}

---@type table<string, tools.Voice[]>
local blows = {
  swing = whoosh(0.24, { 900, 2800, 1300 }),
  heavy_swing = whoosh(0.42, { 250, 900, 350 }),
  shot = together(crack(0.07, 2500, 3), thud(0.22, 210), crack(0.45, { 1400, 300 }, 1.2)),
  robot_shot = {
    { wave = "saw", seconds = 0.2, pitch = { 2000, 520, 220 }, low = 4000, decay = 1.5 },
    { wave = "sine", seconds = 0.1, pitch = { 400, 120 }, gain = 0.6 },
  },
  cut = together(crack(0.17, { 5000, 1500 }, 2.5), later(0.01, 0.7, thud(0.13, 240))),
  smash = together(
    thud(0.4, 125),
    crack(0.2, 900, 1.5),
    later(0, 0.2, foley.ticks(1300, { 0.1, 0.17, 0.27 }))
  ),
  clang = metal(0.5, 820),
  impact_stone = together(
    crack(0.08, { 2600, 1200 }, 3),
    later(0, 0.3, foley.ticks(2200, { 0.06, 0.11 }))
  ),
  impact_metal = metal(0.2, 1450),
  impact_flesh = together(thud(0.13, 200), crack(0.06, { 1200, 500 }, 1.5)),
  scorpion_snap = together(foley.ticks(1700, { 0, 0.07 }), later(0.07, 0.4, thud(0.05, 500))),
  scorpion_sting = together(
    { { wave = "sine", seconds = 0.16, pitch = { 3000, 900, 500 } } },
    later(0.04, 0.7, thud(0.12, 260))
  ),
  door = together({
    {
      wave = "saw",
      seconds = 0.55,
      pitch = { 45, 80, 60 },
      rough = 0.2,
      band = 620,
      narrow = 5,
      attack = 0.1,
      decay = 0.3,
      gain = 4,
    },
  }, later(0.52, 1, thud(0.25, 120))),
}

---@type table<string, tools.Voice[]>
local stings = {
  pickup = phrase("bell", 0.06, "F5 A5 C6 F6:7"),
  victory = together(
    phrase("horn", 0.14, "A3 D4 F#4 A4:2 F#4:1 D4+F#4+A4+D5:8"),
    phrase("drum", 0.14, "o:3 o x"),
    phrase("bass", 0.14, "-:6 D2:8")
  ),
  defeat = together(
    phrase("horn", 0.3, "A3+F4 G3+Eb4 E3+C#4:1.5 F3+D4+D3:4"),
    phrase("drum", 0.3, "-:3.5 x"),
    phrase("bass", 0.3, "D2 Eb2 A1:1.5 D2:4")
  ),
}

---@type table<string, tools.Voice[]>
local menu = {
  menu_move = phrase("bell", 0.07, "A5"),
  menu_accept = phrase("bell", 0.07, "D5 A5:3"),
  menu_back = phrase("bell", 0.07, "A4 D4:3"),
}

-- Those of a kind are equally loud, in decibels below the most that a file can hold.
local loudness =
  { [movement] = -18, [blows] = -13, [stings] = -13, [menu] = -20, [creatures] = -14 }
loudness[mechanisms] = -16

for sounds, decibels in pairs(loudness) do
  for name, voices in pairs(sounds) do
    local folder = arg[1] .. (sounds == mechanisms and "/pieces" or "")
    local file = assert(io.open(("%s/%s.wav"):format(folder, name), "wb"))
    assert(file:write(wav.pack(synth.render(voices, RATE), 1, RATE, decibels)))
    assert(file:close())
  end
end
