-- Camera work: a follow with and without damping, a cut, a focus pull, a blend, shake and a fade.
return function(stage)
  stage:set({ environment = { 0.1, 0.13, 0.25 } })
  stage:light("sun", { type = "sun", direction = { -0.6, -0.5, -0.6 }, intensity = 3, color = "#ffd6a8" })
  stage:light("rim", { type = "sun", direction = { 0.6, -0.3, 1 }, intensity = 1, color = "#a8c0ff", shadow = false })
  stage:prop("street", { shape = "plane", material = { color = "#6b625a", specular = 0 } })
  for index = 1, 24 do
    local foot = { index % 2 == 0 and 3 or -3, 0, index * 1.5 - 30 }
    local post = stage:prop("post" .. index, {
      shape = "capsule",
      radius = 0.04,
      from = { 0, 0, 0 },
      to = { 0, 2, 0 },
      position = foot,
      material = { color = "#22262c" },
    })
    stage:prop("lamp" .. index, {
      shape = "sphere",
      radius = 0.07,
      parent = post.name,
      position = { 0, 2.08, 0 },
      material = { emissive = { 12, 7, 2.5 } },
    })
  end
  stage:actor("mira", { figure = {}, position = { 0, 0, -18 } })
  stage:actor("ren", { figure = { body = "man" }, position = { 0, 0, 1 }, rotation = { 0, 180, 0 } })
  stage:play("../../timelines/examples/camera.lua")
end
