return {
  name = "turret",
  version = "1.0.0",
  api = 1,
  title = "A turret",
  dependencies = { "base >= 0.1" },
}
