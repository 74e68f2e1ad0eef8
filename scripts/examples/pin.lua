-- She spreads her arms, and her cape stays behind. Pins put its edges in her hands.
-- timelines/examples/pin.lua has the clips.

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#9db4d0" })
  stage:light("sun", { type = "sun", direction = { 0.3, -0.5, -0.8 }, color = "#fff0dc", intensity = 2.4 })
  stage:prop("ground", { shape = "plane", material = { color = "#8a8578" } })

  local mira = stage:actor("mira", { figure = {} })
  mira:wear("cape", { garment = "cape", width = 2.2, color = "#9a1c2b", trim_color = "#e0c080" })

  stage:play("../../timelines/examples/pin.lua"):wait()
end
