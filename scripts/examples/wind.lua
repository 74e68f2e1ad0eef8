-- One flat wind against several that are aimed. timelines/examples/wind.lua has the winds.
-- Render it with `--view cloth` to see them.

---A pole with a silk pennant.
---@param stage scrim.Stage
---@param name string
---@param x number
---@param z number
local function pennant(stage, name, x, z)
  local strands = {}
  for strand = 1, 7 do
    strands[strand] = {}
    for point = 1, 15 do
      local along = (point - 1) / 14
      strands[strand][point] = { 0.9 * along, 0.06 * (4 - strand) * (1 - 0.8 * along), 0 }
    end
  end
  local pole = { shape = "capsule", from = { x, 0, z }, to = { x, 2.1, z }, radius = 0.018 }
  pole.material, pole.collide = { color = "#3a2a20" }, true
  stage:prop(name .. " pole", pole)
  stage:cloth(name, {
    position = { x + 0.025, 1.88, z },
    strands = strands,
    links = "sheet",
    fabric = "silk",
    bend = 2e-6,
    type = "flag",
    color = "#e0a030",
  })
end

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#9db4d0" })
  stage:light("sun", { type = "sun", direction = { 0.5, -0.7, -0.7 }, color = "#fff0dc", intensity = 2.6 })
  stage:prop("ground", { shape = "plane", material = { color = "#77805c", roughness = 1 }, collide = true })
  pennant(stage, "left", -1.8, -1)
  pennant(stage, "right", 1.2, -1)

  local mira = stage:actor("mira", { figure = { hair = "close" }, rotation = { 0, -35, 0 } })
  mira:wear("hair", { garment = "hair", length = 0.5, color = "#6a3018" })
  mira:wear("skirt", { garment = "skirt", length = 0.7, color = "#a02838", trim_color = "#f0dcb0" })

  stage:play("../../timelines/examples/wind.lua"):wait()
end
