---@meta

---@class aggro.SoundOptions
---@field range? number The distance at which it has faded to silence: 20.
---@field volume? number From 0 to 1: 1.
---@field pitch? number Its speed, from 0.25 to 4, where 2 is an octave up: 1.

---@class aggro.AudioOptions: aggro.SoundOptions
---@field position? aggro.Place Where it comes from. Without one it is equally loud everywhere.

---@class aggro.MusicOptions
---@field fade? number The length of the cross-fade in seconds, up to 600: 1.
---@field volume? number From 0 to 1: 1.
---@field loop? boolean True by default.

---Sounds and music.
aggro.audio = {}

---Plays a sound file once.
---@side both
---@param name string
---@param options? aggro.AudioOptions
function aggro.audio.play(name, options) end

---Cross-fades to a piece of music, or to silence for nil. If it is already playing, it
---continues at the new volume.
---@side both
---@param name string?
---@param options? aggro.MusicOptions
function aggro.audio.music(name, options) end

---Returns a bus's volume, after setting it if a value is given.
---@side view
---@param bus "master"|"effects"|"music"
---@param value? number from 0 to 1
---@return number
function aggro.audio.volume(bus, value) end
