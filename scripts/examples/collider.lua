-- Wind blows hair across a face, and a collider that lasts for one shot holds it back.
-- timelines/examples/collider.lua has the clip. Render it with `--view cloth` to see the shape.

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#9db4d0" })
  stage:light("sun", { type = "sun", direction = { 0.4, -0.4, -0.8 }, color = "#fff0dc", intensity = 2.4 })

  local mira = stage:actor("mira", { figure = { hair = "close" } })
  mira:wear("hair", { garment = "hair", length = 0.45, color = "#6a3018" })

  stage:play("../../timelines/examples/collider.lua"):wait()
end
