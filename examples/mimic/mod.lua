return {
  name = "mimic",
  version = "1.0.0",
  api = 1,
  title = "A mimic chest",
  dependencies = { "base >= 0.1" },
}
