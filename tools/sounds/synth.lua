-- Mixes voices into a mono 16-bit WAV file.
local synth = {}

local RATE, PEAK = 22050, 0.8

---@class tools.Voice
---@field wave "sine"|"saw"|"square"|"noise"
---@field seconds number
---@field pitch number[] hertz at its start and at its end; for noise, how often it changes
---@field at? number seconds before it starts
---@field gain? number
---@field attack? number the share of its length for which it swells
---@field decay? number how steeply it dies away: 2
---@field flutter? number hertz at which it trembles
---@field muffle? number hertz above which it is dulled

---@type table<string, fun(phase: number): number>
local waves = {}

function waves.sine(phase)
  return math.sin(2 * math.pi * phase)
end

function waves.saw(phase)
  return phase % 1 * 2 - 1
end

function waves.square(phase)
  return phase % 1 < 0.5 and 1 or -1
end

---A hash of the phase, so that a sound is the same each time that it is made.
function waves.noise(phase)
  local step = math.floor(phase) + 7919
  return (step * step * 15731 + 789221) % 1000003 * step % 65521 / 32760 - 1
end

---@param samples number[]
---@param voice tools.Voice
local function mix(samples, voice)
  local first, count = math.floor((voice.at or 0) * RATE), math.floor(voice.seconds * RATE)
  local attack, smoothing = voice.attack or 0.02, 1
  if voice.muffle then smoothing = 1 - math.exp(-2 * math.pi * voice.muffle / RATE) end
  local phase, value = 0, 0
  for i = #samples + 1, first + count do
    samples[i] = 0
  end
  for i = 1, count do
    local share = i / count
    phase = phase + voice.pitch[1] * (voice.pitch[2] / voice.pitch[1]) ^ share / RATE
    value = value + (waves[voice.wave](phase) - value) * smoothing
    local level = math.min(share / attack, ((1 - share) / (1 - attack)) ^ (voice.decay or 2))
    if voice.flutter then level = level * (0.6 + 0.4 * waves.sine(voice.flutter * i / RATE)) end
    samples[first + i] = samples[first + i] + value * level * (voice.gain or 1)
  end
end

---@param voices tools.Voice[]
---@return string
function synth.wav(voices)
  local samples, loudest, packed = {}, 0, {}
  for _, voice in ipairs(voices) do
    mix(samples, voice)
  end
  for _, sample in ipairs(samples) do
    loudest = math.max(loudest, math.abs(sample))
  end
  for i, sample in ipairs(samples) do
    packed[i] = ("<i2"):pack(math.floor(sample / loudest * PEAK * 32767 + 0.5))
  end
  return ("<c4I4c4"):pack("RIFF", 36 + 2 * #packed, "WAVE")
    .. ("<c4I4I2I2I4I4I2I2"):pack("fmt ", 16, 1, 1, RATE, 2 * RATE, 2, 16)
    .. ("<c4I4"):pack("data", 2 * #packed)
    .. table.concat(packed)
end

return synth
