-- Beauty light: bright and nearly shadowless, from above the lens and all around.
---@type scrim.Preset
return {
  key = { color = "#fffaf5", intensity = 0.3 },
  rim = { color = "#ffffff", intensity = 3, space = "shot", direction = { 0, -0.5, 0.86 } },
  extra = {
    -- A large lamp over the lens.
    {
      type = "spot",
      space = "shot",
      position = { 0, 1.1, 1.7 },
      color = "#fffaf5",
      intensity = 12.5,
      range = 5,
      angle = 60,
      softness = 0.7,
      shadow = true,
      radius = 0.3,
    },
  },
  ambient = { sky = { 0.56, 0.57, 0.61 }, ground = { 0.52, 0.5, 0.49 } },
  reflection = { color = "studio", intensity = 1 },
  post = { contrast = 1, saturation = 1, vignette = 0, bloom = 0.04 },
}
