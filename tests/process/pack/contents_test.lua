-- What goes into a pack, and what a later pack may replace.
local shipped = require "shipped"
local support = require "support"
local contains = support.contains

local LEVEL = "return { boxes = { { min = vec3(-4, -1, -4), max = vec3(4, 0, 4) } } }"
local TRIANGLE = "mtllib %s\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
local PICTURE = support.read("tests/spec/fixtures/lamp.png")

describe("a pack", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("m", {})
  end)
  after_each(function()
    folder:remove()
  end)

  local function add(names, text)
    for name in names:gmatch("%S+") do
      folder:write("m/" .. name, text or "")
    end
  end

  local function zipped()
    return (folder:shell("unzip -Z1 m.zip"):gsub("\n", " "))
  end

  local function refuses(arguments, expected)
    local output, errors, status = folder:run("pack " .. arguments)
    contains(output .. errors, expected)
    assert.equal(1, status)
  end

  it("has only what a game can load and its notices, and names the rest", function()
    add([[prod.env id_rsa .env node_modules/x/README.md node_modules/x/LICENSE node_modules/x/a.lua
      scripts/guard.lua.save scripts/keys.pem assets/id_ed25519 assets/notes.txt fight.replay t.jsonl
      report.html shot.png tools/gen.lua license.key license_key.txt README.md.bak licenses/server.pem
      README LICENSE-MIT COPYING.LESSER Credits.TXT licenses/CC-BY-4.0.txt assets/fox/License.txt
      scripts/init.lua assets/a.PNG assets/#lava.png]])
    local said = shipped.pack(folder, "m -o m.zip")
    assert.equal(
      "COPYING.LESSER Credits.TXT LICENSE-MIT README assets/#lava.png assets/a.PNG assets/fox/License.txt "
        .. "licenses/CC-BY-4.0.txt mod.lua scripts/init.lua ",
      zipped()
    )
    for name in
      ([[.env prod.env id_rsa node_modules/ scripts/guard.lua.save assets/id_ed25519 fight.replay
      tools/ license.key licenses/server.pem]]):gmatch("%S+")
    do
      contains(said, "\n  " .. name .. "\n")
    end
    assert.is_nil(said:find("node_modules/x", 1, true))
  end)

  it("has whatever a model or the manifest names, wherever that is", function()
    folder:mod("m", {
      ["assets/models/a.obj"] = TRIANGLE:format("../../art/a.material"),
      ["art/a.material"] = "newmtl skin\nmap_Kd skin.dat\n",
      ["art/skin.dat"] = PICTURE,
      ["art/unused.png"] = PICTURE,
      ["show.lua"] = "",
    }, 'demo = "show.lua"')
    shipped.pack(folder, "m -o m.zip")
    assert.equal("art/a.material art/skin.dat assets/models/a.obj mod.lua show.lua ", zipped())
  end)

  it("has what the manifest includes: files, folders and patterns", function()
    add(
      "Manual.pdf .itch.toml docs/a.txt docs/b/c.txt docs/.git/HEAD docs/a.txt~ data/x.csv data/y.db"
    )
    folder:mod("m", {}, 'include = { "manual.pdf", ".itch.toml", "docs/", "./data/*.csv" }')
    contains(shipped.pack(folder, "m -o m.zip"), "\n  data/y.db\n")
    assert.equal(".itch.toml Manual.pdf data/x.csv docs/a.txt docs/b/c.txt mod.lua ", zipped())
    folder:write("secret", "")
    for _, entry in ipairs({ "absent", "*.none", "../secret", folder.path .. "/secret" }) do
      folder:mod("m", {}, ("include = { %q }"):format(entry))
      refuses("m -o m.zip", "and the mod holds no such file")
    end
    folder:mod("m", {}, "include = { docs = true }")
    refuses("m -o m.zip", '"include" must be a list of paths')
  end)

  it("is not replaced once a file in its zip has been added or changed", function()
    add("scripts/init.lua")
    for change, name in pairs({
      ["echo mine >notes.txt; zip -q m.zip notes.txt"] = "notes.txt",
      ["touch -d '2000-01-01 12:00' old.txt; zip -q m.zip old.txt"] = "old.txt",
      ["unzip -qo m.zip mod.lua; echo >>mod.lua; zip -qm m.zip mod.lua"] = "mod.lua",
    }) do
      folder:shell("rm -f m.zip")
      shipped.pack(folder, "m -o m.zip")
      folder:shell("zip -qd m.zip scripts/init.lua")
      shipped.pack(folder, "m -o m.zip", "TZ=Asia/Tokyo")
      folder:shell(change)
      local before = folder:read("m.zip")
      refuses("m -o m.zip", "m.zip/" .. name .. " was added or changed")
      assert.equal(before, folder:read("m.zip"))
    end
  end)

  it("replaces a zip from Aggro 0.1 on the same terms", function()
    local make = [[cd m; touch -d '2000-01-01 12:00' mod.lua; rm -f ../m.zip
      printf 'Packed by Aggro' | zip -qXz ../m.zip mod.lua]]
    folder:shell(make)
    shipped.pack(folder, "m -o m.zip")
    folder:shell(make .. "; echo >mine; zip -qm ../m.zip mine")
    refuses("m -o m.zip", "m.zip/mine was added or changed")
  end)

  it("does not replace what it is made from", function()
    shipped.pack(folder, "m -o m.zip")
    folder:mod("n", {}, 'dependencies = { "m" }')
    refuses("m.zip -o m.zip", "this command reads")
    refuses("n --mod m.zip -o m.zip", "this command reads")
  end)

  it("says how to give a dependency that is missing, however deep", function()
    folder:mod("n", {}, 'dependencies = { "m" }')
    folder:mod("g", { ["assets/levels/a.lua"] = LEVEL }, 'level = "a", dependencies = { "n" }')
    local advice = 'needs the mod "%s", which is not loaded; give its folder or zip with --mod'
    refuses("g -o out", advice:format("n"))
    refuses("g --mod n -o out", advice:format("m"))
    refuses("n -o out", advice:format("m"))
  end)

  it("holds no folder's name: not in a model, nor in the executable", function()
    local skin = folder.path .. "/sketchbook/skin.png"
    folder:write("sketchbook/skin.png", PICTURE)
    folder:mod("g", {
      ["assets/levels/a.lua"] = LEVEL,
      ["assets/models/a.obj"] = ("# from '%s'\n"):format(skin) .. TRIANGLE:format("a.mtl"),
      ["assets/models/a.mtl"] = "newmtl skin\nmap_Kd " .. skin .. "\n",
      ["assets/models/skin.png"] = PICTURE,
    }, 'standalone = true, level = "a"')
    shipped.pack(folder, "g -o out")
    for _, name in ipairs({ folder.path:match("[^/]*$"), "sketchbook/", support.project }) do
      assert.equal("", (folder:shell("grep -rlF " .. support.quote(name) .. " out")), name)
    end
    assert.is_nil(shipped.run(folder, "out/g model g:models/a.obj"):find("skin.png"))
  end)

  it("has a notice for each work of others that Bullet's library holds", function()
    folder:mod("g", { ["assets/levels/a.lua"] = LEVEL }, 'standalone = true, level = "a"')
    shipped.pack(folder, "g -o out")
    local notices = folder:shell("cat out/licences/*")
    for name, author in pairs({
      ["V-HACD"] = "Khaled Mamou",
      clsocket = "CarrierLabs",
      ENet = "Lee Salzman",
      tinyobjloader = "Syoyo Fujita",
      Eigen = "Mozilla Public License Version 2.0",
      TinyXML = "Lee Thomason",
      yuv2rgb = "Adrien Descamps",
    }) do
      assert(notices:find(name, 1, true) and notices:find(author, 1, true), name)
    end
  end)

  it("warns of a script that names the home folder", function()
    add("scripts/init.lua", "-- " .. folder.path .. "/todo")
    contains(
      shipped.pack(folder, "m -o m.zip", 'HOME="$PWD"'),
      "m/scripts/init.lua has the path of your home folder"
    )
  end)
end)
