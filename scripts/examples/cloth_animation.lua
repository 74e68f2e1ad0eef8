-- She bows, and her hair hides her face as her necklace dangles. The second time they keep their pose.
-- timelines/examples/cloth_animation.lua has the clips.

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#9db4d0" })
  stage:light("sun", { type = "sun", direction = { -0.5, -0.3, -0.8 }, color = "#fff0dc", intensity = 2.4 })

  local mira = stage:actor("mira", { figure = { hair = "close" } })
  mira:wear("hair", { garment = "hair", length = 0.45, color = "#6a3018" })
  mira:wear("necklace", { garment = "necklace", length = 0.65 })

  stage:play("../../timelines/examples/cloth_animation.lua"):wait()
end
