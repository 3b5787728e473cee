-- The level's point, victory, and the names of the gates.
local ui = aggro.ui

local SHADE, GOLD = "#000000a0", "#ffd84a"
local BANNER_SECONDS, GATE_RANGE = 6, 30

---@param text string
---@param x number its middle
---@param y number its top
---@param size number
---@param color? string
local function draw_sign(text, x, y, size, color)
  local style = { size = size, align = "center", color = color }
  local width, height = ui.measure(text, style)
  ui.rect(x - width / 2 - 10, y - 4, width + 20, height + 8, SHADE)
  ui.text(text, x, y, style)
end

---@param quest aggro.Actor
local function draw_quest(quest)
  local width, height = ui.size()
  if quest:state() ~= "won" then
    local text = ("%s: %s left"):format(quest.props.text, quest.data.left or "all")
    return draw_sign(text, width / 2, height - 82, 18)
  end
  draw_sign("Won. The gate leads to the hub", width / 2, height - 82, 18, GOLD)
  if quest:state_time() < BANNER_SECONDS then
    draw_sign("Victory", width / 2, height / 4, 64, GOLD)
  end
end

aggro.on("frame", function()
  local player, quest = aggro.world.player(), aggro.world.find("quest")
  if not (player and player:alive()) then return end
  for _, gate in ipairs(aggro.world.near(player, GATE_RANGE, { type = "gate" })) do
    local sign = gate:position() + vec3(0, 2.4, 0)
    local x, y = aggro.camera.project(sign)
    if x and y and not aggro.physics.raycast(player:eye(), sign, { actors = false }) then
      draw_sign(gate.props.label, x, y, 18)
    end
  end
  if quest and quest:is("quest") then draw_quest(quest) end
end)
