-- The same cut twice, side by side. timelines/examples/blend_pose.lua hides it only on the right.

---@param stage scrim.Stage
---@param name string
---@param color string
local function dancer(stage, name, color)
  local actor = stage:actor(name, { figure = { hair = "close" } })
  actor:wear("hair", { garment = "ponytail", color = "#6a3018" })
  actor:wear("skirt", { garment = "skirt", length = 0.7, color = color, trim_color = "#f0dcb0" })
end

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#9db4d0" })
  stage:light("sun", { type = "sun", direction = { 0.5, -0.7, -0.7 }, color = "#fff0dc", intensity = 2.6 })
  stage:prop("ground", { shape = "plane", material = { color = "#8a8478", roughness = 1 }, collide = true })
  dancer(stage, "problem", "#a02838")
  dancer(stage, "cure", "#28609c")
  stage:play("../../timelines/examples/blend_pose.lua"):wait()
end
