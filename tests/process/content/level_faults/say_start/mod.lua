return { name = "say_start", version = "1.0.0", api = 1, dependencies = { "base" } }
