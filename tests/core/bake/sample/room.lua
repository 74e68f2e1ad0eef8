-- room.bake was made from this by `scrim bake room.lua --quality draft`, in format version 1. Never
-- bake it again or change this set: the file stands for those that authors already have.
local scrim = require("scrim")

return function(stage)
  stage:set({
    environment = { 0.2, 0.3, 0.4 },
    bake = { texel_size = 1, probe_spacing = 4, reflections = { { position = { 0, 1, 1 }, size = { 4, 2, 2 } } } },
  })
  stage:light("sun", { type = "sun", direction = { 1, -2, -1 } })
  stage:light("lamp", { position = { 1, 1, 1 }, shadow = true })
  stage:prop("floor", { shape = "box", size = { 4, 0.2, 4 }, static = true })
  stage:prop("wall", { shape = "box", size = { 4, 4, 0.2 }, static = true })
  stage:prop("crate", {
    shape = "box",
    size = { 0.2, 0.2, 0.2 },
    position = { 0, 0.2, -1 },
    material = { emissive = { 2, 1, 0 } },
    static = true,
  })
  local mirror = { color = { 1, 1, 1 }, metallic = 1, roughness = 0.2 }
  stage:prop("ball", { shape = "sphere", radius = 0.4, position = { 0, 0.6, 1 }, material = mirror })
  stage:play(scrim.timeline({ scrim.clip.shot({ position = { 0, 1, 4 }, look_at = "ball" }) }))
end
