-- What a shipped game says of itself: to its executable, to a desktop and to a player.
local assets = require "kernel.mods.assets"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local labels = {}

-- The folder is found from where the entry is, so the game can be moved.
local DESKTOP = [[
[Desktop Entry]
Type=Application
Name={{entry_title}}
Comment={{entry_description}}
Exec=sh -c "exec \\"\\$(dirname \\"\\${0#file://}\\")/{{command}}\\"" %k
Icon={{command}}
Terminal=false
Categories=Game;
StartupWMClass={{command}}
]]

local README = [[
{{title}} {{version}}

Run ./{{command}} to play, or ./{{command}} --help to see what else it does. Keep this folder
together. It can be anywhere, and the game never writes to it.

It needs Linux and OpenGL 3.3. licences/README.txt gives the oldest glibc that it runs on, and the
terms of all that comes with it.

To put it in your desktop's menu, run this here:

  desktop-file-install --dir ~/.local/share/applications --set-icon "$PWD/{{icon}}" \
    --set-key Exec --set-value "\"$PWD/{{command}}\"" ./{{command}}.desktop

Saves and screenshots:  ~/.local/share/{{user}}
Settings:               ~/.config/{{user}}
The log of a crash:     ~/.local/state/{{user}}/crash.log
]]

local MODS = [[
To add a mod to {{title}}, put its zip or its folder here, or in
~/.local/share/{{user}}/mods

To make one, run ./{{command}} new mod NAME. With --dev, the game reloads it whenever you save.
]]

---@param text? string
---@return string
local function one_line(text)
  return ((text or ""):gsub("%c+", " "):sub(1, 500))
end

---@param folder string
---@param command string
---@return string name
local function copy_icon(folder, command)
  local name, path = mods.game.manifest.icon, native.home().base .. "/app/icon.svg"
  if name then
    if
      type(name) ~= "string" or not (name:lower():find("%.png$") or name:lower():find("%.svg$"))
    then
      validate.fail('%s/mod.lua: "icon" must name a PNG or an SVG', mods.game.folder)
    end
    local missing = mods.game.folder .. "/mod.lua: " .. assets.missing(mods.game, name, "icon")
    path = validate.must(assets.find(mods.game, name), missing)
  end
  local icon = command .. path:lower():sub(-4)
  validate.must(native.pack.copy(path, folder .. "/" .. icon))
  return icon
end

---@param folder string
---@param command string the executable's name
function labels.write(folder, command)
  local manifest = mods.game.manifest
  local words = {
    name = mods.game.name,
    command = command,
    title = one_line(manifest.title or mods.game.name),
    version = one_line(manifest.version),
    icon = copy_icon(folder, command),
    user = mods.user_place(),
  }
  words.entry_title = words.title:gsub("\\", "\\\\")
  words.entry_description = one_line(manifest.description):gsub("\\", "\\\\")
  for name, template in
    native.pairs({
      ["content/game.txt"] = "aggro-pack 1\n{{name}}\n{{title}}\n{{version}}\n",
      [command .. ".desktop"] = DESKTOP,
      ["README.txt"] = README,
      ["mods/README.txt"] = MODS,
    })
  do
    validate.must(native.files.write(folder .. "/" .. name, (template:gsub("{{([%l_]+)}}", words))))
  end
end

return labels
