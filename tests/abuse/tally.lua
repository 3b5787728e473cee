-- Run in either side's kernel, it gives the calls made there, how many of them worked, and the
-- names of the functions that were never called.
for _, mod in ipairs(require("kernel.mods.mods").list) do
  if mod.name == "abuse" then
    local tally, uncalled = mod.storage.tally, {}
    for name in next, tally.uncalled do
      table.insert(uncalled, name)
    end
    return tally.made, tally.worked, table.concat(uncalled, " ")
  end
end
