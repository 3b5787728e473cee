return {
  name = "wolves",
  version = "1.0.0",
  api = 1,
  title = "A wolf pack",
  dependencies = { "base >= 0.1" },
}
