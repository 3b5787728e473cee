-- The colours and fonts of the menus and the HUD. A mod may change them.
return {
  ink = "#1b1a26", -- panels
  paper = "#f8f4ea", -- text
  dim = "#a5a3b8",
  accent = "#ffd24a",
  health = "#4fc46a",
  danger = "#f0483c",
  fonts = {}, ---@type table<string, string> files to use for "regular", "bold" and "mono"
}
