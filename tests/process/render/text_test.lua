-- Mods' own fonts, line breaks and translations.
local studio = require "studio"
local support = require "support"

local CJK = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"
local _, MONO = support.shell("tools/find-font.sh"):match("^(.-)\n.-\n(.-)\n")

local function one_shot()
  stage({})
  shot()
end

local function lit(red)
  return red > 128
end

describe("text", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function give_font(from, name)
    folder:write("studio/assets/" .. name, support.read(from))
  end

  it("is drawn in the font that its style names, exactly as a built-in one is", function()
    give_font(MONO, "fonts/mine.ttf")
    studio.run(folder, function()
      for i, font in ipairs({ "fonts/mine.ttf", "mono", "regular" }) do
        shots[i] = function()
          ui.rect(0, 0, 320, 180, "#000000")
          ui.text("Will it fit?", 10, 10, { font = font, size = 30 })
        end
      end
    end, function()
      stage({})
      shot()
      shot()
      shot()
    end)
    local own = studio.picture(folder, 1)
    assert.is_true(own:count(lit) > 300)
    assert.is_true(own.bytes == studio.picture(folder, 2).bytes)
    assert.is_false(own.bytes == studio.picture(folder, 3).bytes)
  end)

  it("takes missing characters from a mod's fonts", function()
    give_font(CJK, "fonts/cjk.ttf")
    studio.run(folder, function()
      shots[1] = function()
        ui.rect(0, 0, 320, 180, "#000000")
        ui.text("一", 10, 10, { size = 100 })
        ui.text("十", 200, 10, { size = 100, font = "bold" })
      end
    end, one_shot)
    -- One is a level stroke, and the other a cross. A missing character is a hollow box.
    local picture = studio.picture(folder, 1)
    local function span(x, y, dx, dy)
      local count = 0
      for i = 0, 99 do
        count = count + (lit((picture:at(x + i * dx, y + i * dy))) and 1 or 0)
      end
      return count
    end
    assert.is_true(span(50, 10, 0, 1) > 3 and span(50, 10, 0, 1) < 10)
    assert.is_true(span(242, 10, 0, 1) > 60)
  end)

  it("breaks Japanese between characters, but not before a full stop", function()
    give_font(CJK, "other/cjk.ttf")
    local _, errors = studio.run(folder, function()
      shots[1] = function()
        local font = "other/cjk.ttf"
        local em, line = ui.measure("あ", { font = font })
        for _, text in ipairs({
          "あいうえおかきくけこ",
          "あいうえ。",
          "あ「いう」えお",
          "あいう「え」",
        }) do
          local width, height = ui.measure(text, { font = font, wrap = 4.5 * em })
          print(("%.0f by %.0f"):format(width / em, height / line))
        end
        print(ui.measure("aa bb", { wrap = 30 }) == ui.measure("bb"))
        print(select(2, ui.measure("a\n\nb\n")) == 3 * line)
      end
    end, one_shot)
    assert.equal("4 by 3\n3 by 2\n4 by 2\n3 by 2\ntrue\ntrue\n", errors)
  end)

  it("reports a missing or damaged font once, and still draws", function()
    folder:write("studio/assets/fonts/cut.ttf", support.read(MONO):sub(1, 300))
    local _, errors = studio.run(folder, function()
      aggro.on("frame", function()
        ui.rect(0, 0, 320, 180, "#000000")
        ui.text("A", 10, 10, { font = "fonts/cut.ttf", size = 80 })
        ui.text("A", 10, 10, { font = "fonts/cutt.ttf", size = 80 })
      end)
    end, function()
      stage({})
      shot()
      shot()
    end)
    assert.equal(1, support.count(errors, "studio/assets/fonts/cut.ttf: it is damaged"))
    assert.equal(1, support.count(errors, 'did you mean "fonts/cut.ttf"'))
    assert.is_true(studio.picture(folder, 2):count(lit) > 300)
    local output, _, status = folder:run("check studio")
    assert.equal(1, status)
    support.contains(output, "cut.ttf: it is damaged")
    support.contains(output, 'has no font "fonts/cutt.ttf"')
  end)

  local function manual_example(name)
    local page = support.read(support.project .. "/docs/text.md")
    return page:match("```lua\n%-%- dungeon/" .. name:gsub("%p", "%%%0") .. "\n(.-)```")
  end

  local function translate(variables)
    folder:mod("a", {
      ["assets/languages/de.lua"] = manual_example("assets/languages/de.lua"),
      ["assets/languages/de_at.lua"] = 'return { texts = { Settings = "Optionen", Quit = "" } }',
      ["scripts/view/translator.lua"] = manual_example("scripts/view/translator.lua"),
      ["scripts/view/probe.lua"] = function()
        local text = aggro.text
        aggro.on("frame", function()
          local left = "{count} left"
          print(text.language(), text.translate("Settings"), text.translate("Quit"))
          print(text.translate(left, { count = 1 }), text.translate(left, { count = 3.0 }))
          print(text.translate("You need the {key}", { key = "100% {count}" }))
          print(table.concat(text.untranslated(), ","), #text.languages())
        end)
      end,
    })
    folder:write("script.lua", 'aggro.sim.screenshot("a.png")')
    return (select(2, folder:run("sim --mod a script.lua", variables)))
  end

  it("is in the system's language, or the nearest that there is", function()
    local rest = "\nNur noch einer\tNoch 3\nDir fehlt: 100% {count}\nQuit\t3\n"
    assert.equal("de\tEinstellungen\tQuit" .. rest, translate("LANG=de_CH.UTF-8"))
    assert.equal("de-AT\tOptionen\tQuit" .. rest, translate("LANG=de_AT.UTF-8"))
    assert.equal(
      "en\tSettings\tQuit\n1 left\t3 left\nYou need the 100% {count}\n\t3\n",
      translate("LANG=fr_FR.UTF-8 LANGUAGE=")
    )
  end)

  it("has its translations checked, and shipped with its fonts", function()
    folder:mod("a", {
      ["assets/languages/de.lua"] = 'return { texts = {\n["{n} left"] = "Noch {m}" } }',
      ["assets/languages/fr.lua"] = 'return { Quit = "Quitter" }',
    })
    local output, _, status = folder:run("check a")
    assert.equal(1, status)
    support.contains(output, "de.lua:2: ")
    support.contains(output, "this translation has {m}")
    support.contains(output, '"Quit", which is not title, font or texts')
    folder:shell("rm a/assets/languages/de.lua")
    folder:write("a/assets/languages/fr.lua", 'return { font = "fonts/a.ttf" }')
    folder:write("a/assets/fonts/a.ttf", support.read(MONO))
    assert.equal(0, select(3, folder:run("pack a -o a.zip")))
    support.contains(folder:shell("unzip -Z1 a.zip"), "assets/fonts/a.ttf")
    support.contains(folder:shell("unzip -Z1 a.zip"), "assets/languages/fr.lua")
  end)
end)
