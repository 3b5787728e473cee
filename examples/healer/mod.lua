return {
  name = "healer",
  version = "1.0.0",
  api = 1,
  title = "A healer",
  dependencies = { "base >= 0.1" },
}
