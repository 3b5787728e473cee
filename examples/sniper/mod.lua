return {
  name = "sniper",
  version = "1.0.0",
  api = 1,
  title = "A sniper",
  dependencies = { "base >= 0.1" },
}
