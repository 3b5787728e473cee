-- The order of the source folders. A file may use those of its own folder and of earlier rows.
local order = {}

---@type string[] folders that share a row may not use each other
order.ROWS = {
  "runtime/base",
  "runtime/math runtime/system",
  "runtime/files",
  "runtime/files/host",
  "runtime/content/model",
  "runtime/content/import",
  "runtime/content/gltf runtime/content/map runtime/content/obj",
  "runtime/content",
  "runtime/collide runtime/nav/recast runtime/nav/crowd runtime/physics",
  "runtime/collide/bvh runtime/nav",
  "runtime/sim/timing",
  "runtime/sim/level",
  "runtime/sim/state",
  "runtime/sim/actor",
  "runtime/sim/bodies runtime/sim/senses",
  "runtime/sim/movement",
  "runtime/sim",
  "runtime/audio runtime/platform runtime/replay runtime/render/frame",
  "runtime/render/light",
  "runtime/render/scene",
  "runtime/render/gl",
  "runtime/render",

  "bindings/vm",
  "bindings/host bindings/stdlib",
  "bindings/sim",
  "bindings/view bindings/save",
  "bindings/debug",

  "bindings/kernel/external",
  "bindings/kernel/base",
  "bindings/kernel/mods",
  "bindings/kernel/sim/types bindings/kernel/settings",
  "bindings/kernel/sim/actors",
  "bindings/kernel/sim/levels",
  "bindings/kernel/sim/reload",
  "bindings/kernel/api",
  "bindings/kernel/save/runs",
  "bindings/kernel/save",
  "bindings/kernel/driver",
  "bindings/kernel/replay",
  "bindings/kernel/debug",
  "bindings/kernel/view",
  "bindings/kernel/entry",

  "app/game app/analysis",
  "app/replay",
  "app/session",
  "app/natives",
  "app/commands",
  [[app/commands/check app/commands/duel app/commands/fgd app/commands/graph app/commands/manual
    app/commands/model app/commands/new app/commands/play app/commands/replay app/commands/sim
    app/commands/test]],
  "app/commands/pack",
  "app",

  "scripts/ai",
  "scripts/parts",
  "scripts/things",
  "scripts/player scripts/enemies scripts/bots/fighter",
  "scripts/bots",
  "scripts",
  "scripts/view",
  "scripts/view/menu",
  "scripts/view/hud scripts/view/screens scripts/view/tools scripts/view/tools/inspector",
  "scripts/view/tools/timeline",
}

---@type table<string, string> the folders, with those in them, that may include a library's headers
order.LIBRARIES = {
  ["^l[au][ua]"] = "bindings app",
  ["^SharedMemory/"] = "runtime/physics",
  ["^[Bb]ullet"] = "runtime/physics",
  ["^Recast"] = "runtime/nav/recast",
  ["^Detour"] = "runtime/nav/recast",
  ["^SDL"] = "runtime/render runtime/platform runtime/audio",
  ["^epoxy/"] = "runtime/render runtime/platform",
  ["^sndfile"] = "runtime/audio",
  ["^zip%.h"] = "runtime/files",
}

return order
