return {
  name = "warden",
  version = "1.0.0",
  api = 1,
  title = "A boss with armour and a weak point",
  dependencies = { "base >= 0.1" },
}
