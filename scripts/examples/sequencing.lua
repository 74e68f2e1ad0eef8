-- One timeline, played by two dancers in two places. timelines/examples/sequencing.lua nests it.

---@param stage scrim.Stage
---@param name string
---@param color string
---@param x number
local function dancer(stage, name, color, x)
  local actor = stage:actor(name, { figure = {}, position = { x, 0, -1.3 } })
  actor:wear("skirt", { garment = "skirt", length = 0.6, color = color })
  stage:node(name .. "'s mark", { position = { x, 0, 0 }, rotation = { 0, -15 * x, 0 } })
end

---@param stage scrim.Stage
return function(stage)
  dancer(stage, "mira", "#a02838", -0.9)
  dancer(stage, "ann", "#28508c", 0.9)
  stage:play("../../timelines/examples/sequencing.lua"):wait()
end
