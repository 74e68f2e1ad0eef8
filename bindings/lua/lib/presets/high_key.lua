-- Beauty light: bright and nearly shadowless, from above the lens and below it.
---@type scrim.Preset
return {
  key = { color = "#fffaf5", intensity = 0.7 },
  rim = { color = "#ffffff", intensity = 2.5, space = "shot", direction = { 0, -0.6, 0.8 } },
  extra = {
    -- A large lamp over the lens.
    {
      type = "spot",
      space = "shot",
      position = { 0, 1.05, 1.7 },
      color = "#fffaf5",
      intensity = 9.5,
      range = 5,
      angle = 60,
      softness = 0.7,
      shadow = true,
      radius = 0.4,
    },
  },
  ambient = { sky = { 0.62, 0.62, 0.65 }, ground = { 0.62, 0.58, 0.56 } },
  reflection = { color = "studio", intensity = 1.2 },
  post = { contrast = 0.96, saturation = 1, vignette = 0, bloom = 0.04 },
}
