-- Black and white: a hard lamp that splits the face, a bright edge, and no fill.
---@type scrim.Preset
return {
  key = { color = "#ffffff", intensity = 0 },
  rim = { color = "#ffffff", intensity = 8, space = "shot", direction = { 0.5, -0.25, 0.83 } },
  extra = {
    -- A bare lamp, high and nearly side on.
    {
      type = "spot",
      space = "shot",
      position = { 1.6, 0.85, 0.7 },
      color = "#ffffff",
      intensity = 21,
      range = 5,
      angle = 34,
      softness = 0.5,
      shadow = true,
      radius = 0.04,
    },
  },
  ambient = { sky = { 0.035, 0.035, 0.035 }, ground = { 0.016, 0.016, 0.016 } },
  reflection = { color = "studio", intensity = 0.12 },
  post = { contrast = 1.15, saturation = 0, vignette = 0.5, bloom = 0.04 },
}
