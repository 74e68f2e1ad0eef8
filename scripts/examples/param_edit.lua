-- A gale blows a silk cape straight out. An edit makes it heavy for a while, and then tears it.
-- timelines/examples/param_edit.lua has the clips.

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#9db4d0" })
  stage:light("sun", { type = "sun", direction = { -0.6, -0.6, 0.4 }, color = "#fff0dc", intensity = 2.4 })
  stage:prop("ground", { shape = "plane", material = { color = "#8a8578" }, collide = true })

  local mira = stage:actor("mira", { figure = {} })
  mira:wear("cape", { garment = "cape", fabric = "silk", color = "#9a1c2b", trim_color = "#e0c080" })

  stage:play("../../timelines/examples/param_edit.lua"):wait()
end
