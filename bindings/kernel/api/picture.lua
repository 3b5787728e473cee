-- The parts of `aggro` that make the picture.
local assets = require "kernel.mods.assets"
local error_log = require "kernel.base.error_log"
local fonts = require "kernel.api.fonts"
local mods = require "kernel.mods.mods"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local validate = require "kernel.base.validate"

local picture = {}

---@param api table a mod's `aggro` in the simulation
function picture.add_to_simulation(api)
  api.fx = namespace.create("aggro.fx", native.fx)
end

---A copy in which each attachment's name is a path. What is amiss is left for C to name.
---@param mod kernel.Mod
---@param options any
---@return any
local function with_paths(mod, options)
  if type(options) ~= "table" or type(options.attach) ~= "table" then return options end
  local attach = {}
  for socket, name in next, options.attach do
    if type(name) == "string" then name = assets.model(mod, name) end
    attach[socket] = name
  end
  options = plain.shallow(options)
  options.attach = attach
  return options
end

---@param mod kernel.Mod
---@return table
local function draw_for(mod)
  local draw = plain.shallow(native.draw)
  draw.held = native.guard.wrap("draw.held", function(model, offset, options)
    validate.argument("draw.held", 1, "model", model, "string")
    local path = assets.model(mod, model)
    if path then native.draw.held(path, offset, with_paths(mod, options)) end
  end)
  return draw
end

---@param mod kernel.Mod
---@return table
local function ui_for(mod)
  local ui = plain.shallow(native.ui)
  ui.image = native.guard.wrap("ui.image", function(name, ...)
    validate.argument("ui.image", 1, "name", name, "string")
    local path = assets.find(mod, name)
    -- A name with no file behind it is not a path at all, so C gives it a checkerboard.
    local width, height, problem = native.ui.image(path or (":" .. mods.qualify(mod, name)), ...)
    if problem then
      error_log.error(
        problems.at(places.caller(), path and problem or assets.missing(mod, name, "image"))
      )
    end
    return width, height
  end)
  fonts.add_to_ui(ui, mod)
  return ui
end

---@param api table a mod's `aggro` in the view
---@param mod kernel.Mod
function picture.add_to_view(api, mod)
  api.camera = namespace.create("aggro.camera", native.camera)
  api.ui = namespace.create("aggro.ui", ui_for(mod))
  api.draw = namespace.create("aggro.draw", draw_for(mod))
  api.fx = namespace.create("aggro.fx", native.fx)
  api.graphics = namespace.create("aggro.graphics", native.graphics)
end

return picture
