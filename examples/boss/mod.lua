return {
  name = "boss",
  version = "1.0.0",
  api = 1,
  title = "A boss in three phases",
  dependencies = { "base >= 0.1" },
}
