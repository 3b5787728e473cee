return {
  name = "{{name}}",
  version = "0.1.0",
  api = 1,
  title = "{{title}}",
  dependencies = { "base >= 0.1" },
  player = "base:player",
  levels = { "arena", "vault" }, -- in order; a base:exit leads from each to the next
  titles = { arena = "The Arena", vault = "The Vault" },
  carry = { "inventory", "health" }, -- what the player keeps from level to level
  hints = { { "fire", "Shoot" }, { "swing", "Swing" }, { "sneak", "Sneak" }, { "pause", "Menu" } },
  ending = { title = "The end", text = "You got past the guards.", credits = { "Made by you" } },
}
