-- A model under construction: a tree of named nodes, coloured solids on them, and clips.
-- Every position is given in the model's own space, with no joint bent.
local model = {}

---Degrees about X, Y and Z. A positive X swings what hangs below the node backwards.
---@class tools.Bend
---@field [integer] number
---@field move? number[]
---@field scale? number

---@alias tools.Pose table<string, tools.Bend>
---@alias tools.Key { [1]: number, [2]: tools.Pose } seconds, and the pose then
---@alias tools.Face { color: string, corners: number[][] }
---@alias tools.Node { name: string, parent?: tools.Node, at: number[], faces: tools.Face[] }

---@class tools.Model
---@field nodes tools.Node[] parents first
---@field named table<string, tools.Node>
---@field clips { name: string, keys: tools.Key[] }[]
---@field stance tools.Pose the pose at rest, to which every key is added
---@field size number multiplies every length
local Model = {}
Model.__index = Model

---@return tools.Model
function model.new()
  local root = { name = "root", at = { 0, 0, 0 }, faces = {} }
  local fields = { nodes = { root }, named = { root = root }, clips = {}, stance = {}, size = 1 }
  return setmetatable(fields, Model):on("root")
end

---The solids that follow go on this node.
---@param name string
---@return tools.Model
function Model:on(name)
  self.current = assert(self.named[name], name)
  return self
end

---Adds a joint or a socket, for the solids that follow.
---@param name string
---@param parent string
---@param at number[]
function Model:node(name, parent, at)
  self.named[name] = { name = name, parent = assert(self.named[parent]), at = at, faces = {} }
  table.insert(self.nodes, self.named[name])
  self:on(name)
end

---@param name string
---@param keys tools.Key[]
function Model:clip(name, keys)
  table.insert(self.clips, { name = name, keys = keys })
end

---A clip that loops.
---@param name string
---@param seconds number
---@param pose fun(sine: number, cosine: number): tools.Pose
function Model:cycle(name, seconds, pose)
  local keys = {}
  for i = 0, 8 do
    keys[i + 1] = { seconds * i / 8, pose(math.sin(i * math.pi / 4), math.cos(i * math.pi / 4)) }
  end
  self:clip(name, keys)
end

---Joins rings of corners into a closed solid.
---@param color string
---@param rings number[][][] each counter-clockwise from beyond the last
function Model:solid(color, rings)
  local faces, sides, first = self.current.faces, #rings[1], {}
  for r = 2, #rings do
    for i = 1, sides do
      local j = i % sides + 1
      local corners = { rings[r - 1][i], rings[r - 1][j], rings[r][j], rings[r][i] }
      table.insert(faces, { color = color, corners = corners })
    end
  end
  for i = 1, sides do
    first[i] = rings[1][sides + 1 - i]
  end
  table.insert(faces, { color = color, corners = first })
  table.insert(faces, { color = color, corners = rings[#rings] })
end

---@param color string
---@param at number[] its middle
---@param size number[]
---@param taper? number the top's width, as a share of the bottom's
function Model:box(color, at, size, taper)
  local rings = {}
  for r, share in ipairs({ 1, taper or 1 }) do
    local x, y, z = size[1] / 2 * share, at[2] + size[2] * (r - 1.5), size[3] / 2 * share
    rings[r] = {
      { at[1] - x, y, at[3] + z },
      { at[1] + x, y, at[3] + z },
      { at[1] + x, y, at[3] - z },
      { at[1] - x, y, at[3] - z },
    }
  end
  self:solid(color, rings)
end

---A shape turned on a lathe, about Y or about Z.
---@param color string
---@param at number[]
---@param profile number[][] pairs of a distance along the axis and a radius
---@param axis? "z"
function Model:turned(color, at, profile, axis)
  local rings = {}
  for r, step in ipairs(profile) do
    rings[r] = {}
    for i = 1, 8 do
      local angle = (i - 0.5) * math.pi / 4
      local a, b = step[2] * math.sin(angle), step[2] * math.cos(angle)
      rings[r][i] = axis and { at[1] + a, at[2] - b, at[3] + step[1] }
        or { at[1] + a, at[2] + step[1], at[3] + b }
    end
  end
  self:solid(color, rings)
end

---Calls `build` for each side. Models face +Z, so -X is their right.
---@param build fun(x: integer, suffix: string)
function model.both_sides(build)
  build(-1, "_right")
  build(1, "_left")
end

return model
