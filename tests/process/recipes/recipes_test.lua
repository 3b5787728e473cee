-- Follows each recipe of docs/recipes.md in a new mod, as a reader would. What a recipe must do is the
-- spec in fixtures/ that has its question for a title.
local maps = require "maps"
local support = require "support"

local PAGE = support.read("docs/recipes.md")
local FONT = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"

local function recipes()
  local found = {}
  for section in (PAGE .. "\n"):gsub("\n## ", "\n\0## "):gmatch("\0([^\0]*)") do
    table.insert(found, { question = section:match("^## ([^\n]*)"), text = section:match("^.*%S") })
  end
  return found
end

local function quake_map()
  return maps.entity("worldspawn", { maps.FLOOR })
    .. maps.entity("info_player_start", { origin = "0 -256 24" })
    .. maps.entity("monster_dog", { origin = "-256 256 24" })
    .. maps.entity("monster_army", { origin = "256 256 24" })
    .. maps.entity(
      "func_door",
      { angle = -1, targetname = "gate", maps.brush(-32, 0, 0, 32, 8, 96) }
    )
end

-- The files that a recipe asks its reader for.
local OWN_FILES = {
  ["keep/assets/models/hero.glb"] = support.read("assets/models/brute.glb"),
  ["keep/assets/levels/e0m1.map"] = quake_map(),
  ["keep/assets/fonts/mine.ttf"] = support.read(FONT),
}

-- What a recipe's commands must print.
local PRINTED = {
  ["aggro model keep/assets/models/hero.glb"] = "left_hand",
  ["aggro test keep"] = "3 passed, 0 failed",
  ["aggro duel guard --mod keep --seeds 5"] = "keep:guard",
  ["aggro pack keep -o keep.zip"] = "keep.zip",
  ["aggro pack keep -o the-keep"] = "the-keep",
}

describe("the recipes", function()
  it("are twenty, each of under 25 lines, and each in the table at the top", function()
    assert.equal(20, #recipes())
    for _, recipe in ipairs(recipes()) do
      assert(support.count(recipe.text, "\n") + 1 < 25, recipe.question .. " is too long")
      local anchor = recipe.question:lower():gsub("[^%w ]", ""):gsub(" ", "-")
      support.contains(PAGE:match("^.-\n## "), "(#" .. anchor .. ")")
    end
  end)
end)

describe("the recipe", function()
  local starter, folder
  setup(function()
    starter = support.folder()
    starter:run("new mod keep")
  end)
  teardown(function()
    starter:remove()
  end)
  before_each(function()
    folder = support.folder()
    folder:shell(("cp -r %s/keep ."):format(support.quote(starter.path)))
  end)
  after_each(function()
    folder:remove()
  end)

  -- Gives all that it printed.
  local function succeed(arguments)
    local output, errors, status = folder:run(arguments, "LANGUAGE=ja")
    assert(status == 0, ("aggro %s:\n%s%s"):format(arguments, output, errors))
    return output .. errors
  end

  local function follow(recipe)
    for path, bytes in pairs(OWN_FILES) do
      if recipe.text:find(path, 1, true) then folder:write(path, bytes) end
    end
    for language, text in recipe.text:gmatch("```(%a+)\n(.-)```") do
      if language == "lua" then
        folder:write(assert(text:match("^%-%- (keep/%S+)\n"), "a file needs its path"), text)
      else
        for command in text:gmatch("[^\n]+") do
          support.contains(succeed(command:match("^aggro (.*)")), PRINTED[command])
        end
      end
    end
  end

  -- They are read from the shipped copies, with the mod's own folder gone.
  local function play_what_was_packed()
    folder:shell("rm -r keep; mkdir -p data/aggro/mods; mv keep.zip data/aggro/mods")
    folder:write("level.lua", 'aggro.world.load("keep:arena") print(#aggro.world.actors())')
    assert.equal("2\n", succeed("sim level.lua"))
    assert.equal("2\n", (folder:shell("XDG_DATA_HOME=$PWD/none the-keep/keep sim level.lua")))
  end

  for _, recipe in ipairs(recipes()) do
    it(recipe.question, function()
      follow(recipe)
      assert.equal("", succeed("check keep"))
      if folder:read("keep.zip") then return play_what_was_packed() end
      if recipe.text:find("\naggro test keep\n") then return end -- it is its own spec
      folder:copy("recipes/fixtures", "keep/tests")
      local filter = support.quote(recipe.question:gsub("%p", "%%%0"))
      assert.equal("1 passed, 0 failed\n", succeed("test keep --filter " .. filter))
    end)
  end
end)
