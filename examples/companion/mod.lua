return {
  name = "companion",
  version = "1.0.0",
  api = 1,
  title = "A companion",
  dependencies = { "base >= 0.1" },
}
