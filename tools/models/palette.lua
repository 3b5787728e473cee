-- The colours that several models share.
return { STEEL = "#c3cad2", DARK = "#343a44", GOLD = "#e0b040", WOOD = "#7a5632", BONE = "#efe6cf" }
