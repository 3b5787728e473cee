return {
  name = "lightfinger",
  version = "1.0.0",
  api = 1,
  title = "Lightfinger",
  dependencies = { "base >= 0.1" },
  levels = { "garden", "cellars", "roof" },
  titles = { garden = "The Night Garden", cellars = "The Cellars", roof = "The Lamplighter" },
  player = "thief",
  carry = { "inventory", "health", "alarms" },
  difficulties = {
    { name = "prowler", title = "Prowler", note = "Twice the health.", health = 2 },
    { name = "burglar", title = "Burglar", note = "One guard is a fight. Three are the end." },
    { name = "ghost", title = "Ghost", note = "Frail, and more guards.", health = 0.6 },
  },
  hints = {
    { "sneak", "Sneak" },
    { "use", "Use" },
    { "swing", "Strike" },
    { "block", "Block" },
    { "throw", "Throw" },
    { "fire", "Shoot" },
  },
  ending = {
    title = "Dawn",
    text = "You open your hand, and the Morning Star goes back to its place. For the first "
      .. "time in a year the sky turns pale, and nobody has to pay for a lamp.",
  },
  include = { "tests" },
}
