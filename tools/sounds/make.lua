-- Writes the base game's sounds: lua5.4 tools/sounds/make.lua FOLDER.
package.path = arg[0]:gsub("make%.lua$", "?.lua") .. ";" .. package.path
local synth = require "synth"

---A throat: a buzz that slides in pitch, with breath in it.
---@param seconds number
---@param from number hertz
---@param to number
---@return tools.Voice[]
local function cry(seconds, from, to)
  return {
    {
      wave = "saw",
      seconds = seconds,
      pitch = { from, to },
      attack = 0.15,
      decay = 1,
      flutter = 27,
      muffle = from * 6,
    },
    {
      wave = "noise",
      seconds = seconds,
      pitch = { 3000, 1500 },
      attack = 0.2,
      gain = 0.35,
      muffle = 900,
    },
  }
end

---@param seconds number
---@param from number hertz
---@param to number
---@param flutter? number
---@return tools.Voice[]
local function hiss(seconds, from, to, flutter)
  return {
    {
      wave = "noise",
      seconds = seconds,
      pitch = { from, to },
      attack = 0.35,
      flutter = flutter,
      muffle = 3000,
    },
  }
end

---@param seconds number
---@param pitch number hertz
---@param crack number how loud its noise is
---@return tools.Voice[]
local function thump(seconds, pitch, crack)
  return {
    { wave = "sine", seconds = seconds, pitch = { pitch, pitch / 3 }, decay = 3 },
    { wave = "noise", seconds = seconds, pitch = { 9000, 700 }, decay = 5, gain = crack },
  }
end

---@param wave "sine"|"saw"|"square"
---@param gap number seconds between notes
---@param seconds number that each lasts
---@param pitches number[]
---@return tools.Voice[]
local function notes(wave, gap, seconds, pitches)
  local voices = {}
  for i, pitch in ipairs(pitches) do
    voices[i] = {
      wave = wave,
      at = (i - 1) * gap,
      seconds = seconds,
      pitch = { pitch, pitch },
      muffle = 2500,
    }
  end
  return voices
end

---@type table<string, tools.Voice[]>
local sounds = {
  step = thump(0.09, 130, 0.25),
  shot = thump(0.3, 180, 1.6),
  swing = hiss(0.25, 1200, 6000),
  heavy_swing = hiss(0.4, 500, 2500),
  cut = thump(0.16, 260, 0.9),
  smash = thump(0.35, 110, 0.7),
  clang = notes("sine", 0, 0.35, { 820, 1310, 2170, 3050 }),
  player_hurt = cry(0.18, 210, 150),
  player_death = cry(0.9, 220, 70),
  robot_shot = { { wave = "square", seconds = 0.2, pitch = { 1400, 180 }, muffle = 3000 } },
  robot_death = {
    { wave = "square", seconds = 0.7, pitch = { 600, 40 }, flutter = 14, muffle = 2000 },
  },
  stalker_alert = hiss(0.6, 3000, 9000, 9),
  stalker_death = cry(0.6, 700, 180),
  knight_alert = notes("saw", 0.14, 0.4, { 294, 392 }),
  knight_death = cry(0.7, 170, 80),
  brute_death = cry(0.9, 105, 42),
  troll_warning = cry(0.9, 70, 105),
  troll_hurt = cry(0.25, 125, 85),
  troll_death = cry(1, 115, 35),
  scorpion_warning = hiss(0.8, 7000, 11000, 22),
  scorpion_hurt = { { wave = "saw", seconds = 0.18, pitch = { 1500, 2300 }, flutter = 50 } },
  scorpion_death = hiss(0.9, 9000, 600, 12),
  scorpion_snap = notes("square", 0.07, 0.03, { 1900, 1500 }),
  scorpion_sting = { { wave = "sine", seconds = 0.2, pitch = { 2600, 400 } } },
  victory = notes("square", 0.13, 0.5, { 392, 494, 587, 784 }),
}

for name, voices in pairs(sounds) do
  local file = assert(io.open(("%s/%s.wav"):format(arg[1], name), "wb"))
  assert(file:write(synth.wav(voices)))
  assert(file:close())
end
