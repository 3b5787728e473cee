---@meta
-- What bindings/audio/sound.c gives the kernel.

---@class kernel.native
---@field audio kernel.native.audio

---@class kernel.native.audio
---@field play fun(path: string?, options?: table)
---@field music fun(path: string?, options?: table)
---@field volume fun(bus: string, value: number)
---@field load_sound fun(path: string): boolean, string?
---@field load_music fun(path: string): boolean, string?
