return {
  name = "base",
  version = "0.1.0",
  api = 1,
  title = "Aggro",
  level = "yard",
  player = "player",
  demo = "scripts/demo.lua",
}
