local shipped = require "shipped"
local support = require "support"
local contains = support.contains

local LEVEL =
  "return { boxes = { { min = vec3(-40, -1, -40), max = vec3(40, 0, 40) }, { min = vec3(), max = vec3(3, 2, 3) } } }"

describe("aggro pack", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("g", { ["assets/levels/a.lua"] = LEVEL }, 'standalone = true, level = "a"')
    folder:mod("m", { ["scripts/init.lua"] = 'print("m is here")' })
  end)
  after_each(function()
    folder:remove()
  end)

  local function refuses(arguments, expected, variables)
    folder:write("stderr.txt", "")
    local before = shipped.names(folder, ".")
    local output, errors, status = folder:run("pack " .. arguments, variables)
    contains(output .. errors, expected)
    assert.equal(1, status)
    assert.equal(before, shipped.names(folder, "."))
  end

  it("zips a mod without its tests, editors' files, version control or earlier zips", function()
    for name in
      ([[.git/HEAD .luarc.json tests/a_spec.lua tests/helper.lua scripts/b_spec.lua scripts/init.lua~ scripts/#init.lua#
      scripts/.init.lua.swp assets/Thumbs.db assets/wolf.blend1 assets/autosave/a.1.map m.code-workspace
      README.md assets/tests/é.png scripts/axe_spec.lua]]):gmatch("%S+")
    do
      folder:write("m/" .. name, "")
    end
    folder:write("m/scripts/init.lua", function()
      require "axe_spec"
      print("m is here")
    end)
    folder:shell("ln -s /nowhere m/link")
    shipped.pack(folder, "m -o m/first.zip")
    contains(
      shipped.pack(folder, "m -o new/folder/m"),
      "m/link is a symbolic link, and is left out"
    )
    assert.equal(
      "README.md\nassets/tests/é.png\nmod.lua\nscripts/axe_spec.lua\nscripts/init.lua\n",
      (folder:shell("LC_ALL=C.UTF-8 unzip -Z1 new/folder/m.zip"))
    )
    contains(select(2, folder:sim("--mod new/folder/m.zip", "")), "m is here")
  end)

  it("gives the same bytes at another time and place, baked afresh", function()
    shipped.pack(folder, "g -o one.zip --threads 1", 'TZ=Asia/Tokyo XDG_CACHE_HOME="$PWD/cold"')
    folder:shell("cp -r g other && find other -exec touch -d 2011-01-01 {} + && chmod -R go= other")
    folder:shell(
      ('umask 077; TZ=America/Lima XDG_CACHE_HOME="$PWD/colder" %s pack other -o two.zip --threads 3 2>&1'):format(
        support.quote(support.aggro)
      )
    )
    assert.same({ "", 0 }, { folder:shell("cmp one.zip two.zip 2>&1") })
    contains(folder:shell("unzip -Z1 one.zip"), "g/content/baked.d/")
    folder:shell("unzip -q one.zip -d unzipped")
    assert.matches("^g 1%.0%.0", (shipped.run(folder, "unzipped/g/g --version")))
  end)

  it("refuses what does not pass its check, or cannot start", function()
    folder:write("m/scripts/init.lua", 'print("fine")\nprint(speeed)')
    refuses("m -o m.zip", "m/scripts/init.lua:2:")
    refuses("nowhere -o out", "cannot find nowhere")
    refuses("g/assets -o out", "has no mod.lua")
    for manifest, expected in pairs({
      ['level = "b"'] = 'there is no level "b"',
      ['level = "a", icon = "a.png"'] = 'has no icon "a.png"',
      ['level = "a", dependencies = { "absent" }'] = "needs the mod",
      [""] = 'names no "level"',
    }) do
      folder:mod("g", {}, "standalone = true, " .. manifest)
      refuses("g -o out", expected)
    end
    assert.equal(2, select(3, folder:run("pack g")))
  end)

  it("replaces only what it made, and only if nothing would be lost", function()
    folder:write("mine/notes.txt", "mine")
    folder:shell("zip -qr mine.zip mine; mkdir out; mkdir -p deep/er; echo mine >file")
    for _, place in ipairs({ "mine", "mine.zip", "file", "deep", "g", "." }) do
      refuses("g -o " .. place, "pack did not make it")
    end
    folder:write("g/scripts/old.lua", "")
    shipped.pack(folder, "g -o out/")
    folder:shell("rm g/scripts/old.lua")
    shipped.pack(folder, "g -o out")
    assert.is_nil(folder:read("out/content/g/scripts/old.lua"))
    folder:write("out/mods/.mine", "")
    refuses("g -o out", "out/mods/.mine was added or changed")
    folder:shell("rm out/mods/.mine; echo >>out/content/g/mod.lua")
    refuses("g -o out", "out/content/g/mod.lua was added or changed")
  end)

  it("leaves its own output out of a game", function()
    shipped.pack(folder, "g -o g/out")
    shipped.pack(folder, "g -o g/out")
    assert.equal(
      "assets\nassets/levels\nassets/levels/a.lua\nmod.lua\n",
      shipped.names(folder, "g/out/content/g")
    )
  end)

  it("keeps the last package whole when it cannot write, or is stopped", function()
    shipped.pack(folder, "g -o out")
    local before = shipped.fingerprint(folder, "out")
    folder:write("g/scripts/new.lua", "")
    refuses("g -o out", "File too large", "prlimit --fsize=1000000")
    local command =
      [[%s pack g -o out.zip 2>&1 & until [ -e .out.zip.packing/new ] || ! kill -0 $!; do sleep 0.01; done
      kill -%s $!; wait $! 2>/dev/null; echo $?; ls -A | grep out]]
    local aggro = support.quote(support.aggro)
    assert.matches("143\nout\n$", (folder:shell(command:format(aggro, "TERM"))))
    assert.matches("137\n.*%.packing", (folder:shell(command:format(aggro, "KILL") .. " 2>&1")))
    folder:mod("g", {}) -- now only a mod, which is quick to zip
    shipped.pack(folder, "g -o out.zip")
    assert.equal("out\nout.zip\n", (folder:shell("ls -A | grep out")))
    assert.equal(before, shipped.fingerprint(folder, "out"))
  end)
end)
