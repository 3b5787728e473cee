-- aggro model: what a script may name in a model.
local assets = require "kernel.mods.assets"
local external = require "kernel.external.external"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local terminal = require "kernel.base.terminal"
local validate = require "kernel.base.validate"

local outline = {}

---@param name string
---@return string path
local function locate(name)
  local path, problem = external.absolute(name)
  path = path or assets.find(mods.game, name)
  if path then return path end
  local is_asset = mods.named[name:match("^([%w_-]+):")] or name:find("^models/")
  error(is_asset and assets.missing(mods.game, name, "model") or problem, 0)
end

---@param v vec3
---@return string
local function show(v)
  return (("(%.2f, %.2f, %.2f)"):format(v.x, v.y, v.z):gsub("%-0%.00", "0.00"))
end

---@param title string
---@param items { name: string }[]
---@param detail fun(item: any): string
local function print_list(title, items, detail)
  terminal.print("\n%s:%s", title, items[1] and "" or " none")
  for _, item in ipairs(items) do
    local gap = math.max(2, 24 - (utf8.len(item.name) or #item.name))
    terminal.print("  %s%s%s", item.name:gsub("%c", "?"), (" "):rep(gap), detail(item))
  end
end

---@param request kernel.ToolRequest
---@return true
function outline.run(request)
  local model = validate.must(native.outline(locate(request.operands[1])))
  local size = model.max - model.min
  terminal.print("Size: %.2f wide, %.2f high, %.2f deep, in metres", size.x, size.y, size.z)
  terminal.print("Bounds: %s to %s", show(model.min), show(model.max))
  terminal.print("Triangles: %d", model.triangles)
  print_list("Clips", model.clips, function(clip)
    return ("%.2f s"):format(clip.seconds)
  end)
  print_list("Sockets", model.sockets, function(socket)
    return show(socket.position)
  end)
  return true
end

return outline
