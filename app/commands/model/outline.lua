-- aggro model: what a script may name in a model.
local native = require "kernel.native"
local stage = require "commands.model.stage"
local terminal = require "kernel.base.terminal"
local validate = require "kernel.base.validate"

local outline = {}

---@param v vec3
---@return string
local function show(v)
  return (("(%.2f, %.2f, %.2f)"):format(v.x, v.y, v.z):gsub("%-0%.00", "0.00"))
end

---@param item { name: string }
---@return integer
local function width_of(item)
  return utf8.len(item.name) or #item.name
end

---@param title string
---@param items { name: string }[]
---@param detail fun(item: any): string
local function print_list(title, items, detail)
  terminal.print("\n%s:%s", title, items[1] and "" or " none")
  local column = 24
  for _, item in ipairs(items) do
    column = math.max(column, math.min(width_of(item) + 2, 48))
  end
  for _, item in ipairs(items) do
    local gap = math.max(2, column - width_of(item))
    terminal.print(
      "%s",
      (("  %s%s%s"):format(item.name, (" "):rep(gap), detail(item)):gsub("%c", "?"))
    )
  end
end

---@param clip kernel.ClipFacts
---@return string
local function describe_clip(clip)
  local text = ("%.2f s"):format(clip.seconds)
  if clip.travel:length() >= 0.005 then
    text = ("%s, travels %.2f m: %s"):format(text, clip.travel:length(), show(clip.travel))
  end
  if math.abs(clip.turn) >= 0.5 then text = ("%s, turns %.0f degrees"):format(text, clip.turn) end
  return text
end

---A name finds only the first node that has it.
---@param nodes kernel.NodeFacts[]
---@return kernel.NodeFacts[]
local function sockets_of(nodes)
  local sockets, taken = {}, { [""] = true }
  for _, node in ipairs(nodes) do
    if not taken[node.name] then sockets[#sockets + 1] = node end
    taken[node.name] = true
  end
  return sockets
end

---One alone is not worth hiding.
---@param model kernel.ModelFacts
local function print_meshes(model)
  local meshes = {}
  for _, node in ipairs(model.nodes) do
    meshes[#meshes + 1] = node.has_mesh and node or nil
  end
  if not meshes[2] then return end
  print_list("Meshes", meshes, function(mesh)
    return mesh.parent and "under " .. model.nodes[mesh.parent].name or "the root"
  end)
end

---@param request kernel.ModelRequest
---@return kernel.ModelFacts
local function facts_of(request)
  local name = request.operands[1]
  if request.operands[2] or stage.is_type(name) then return (stage.measure(request)) end
  return validate.must(native.model.describe(stage.locate(name)))
end

---@param request kernel.ModelRequest
function outline.run(request)
  local model = facts_of(request)
  local size = model.max - model.min
  local function node_of(item)
    return model.nodes[item.node].name
  end
  terminal.print("Size: %.2f wide, %.2f high, %.2f deep, in metres", size.x, size.y, size.z)
  terminal.print("Bounds: %s to %s", show(model.min), show(model.max))
  terminal.print("Triangles: %d", model.triangles)
  print_list("Clips", model.clips, describe_clip)
  print_list("Sockets", sockets_of(model.nodes), function(socket)
    return show(socket.position)
  end)
  print_meshes(model)
  if model.morphs[1] then print_list("Morph targets", model.morphs, node_of) end
  if not model.parts[1] then return end
  print_list(
    model.is_humanoid and "Humanoid parts" or "Humanoid parts, too few to retarget",
    model.parts,
    node_of
  )
end

return outline
