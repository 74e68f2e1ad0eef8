-- Black and white: a hard lamp that splits the face, a bright edge, and no fill.
---@type scrim.Preset
return {
  key = { color = "#ffffff", intensity = 0 },
  rim = { color = "#ffffff", intensity = 6, space = "shot", direction = { 0.7, -0.3, 0.75 } },
  extra = {
    -- A bare lamp, high and nearly side on.
    {
      type = "spot",
      space = "shot",
      position = { 1.6, 0.85, 0.75 },
      color = "#ffffff",
      intensity = 20,
      range = 5,
      angle = 34,
      softness = 0.5,
      shadow = true,
      radius = 0.03,
    },
  },
  ambient = { sky = { 0.022, 0.022, 0.022 }, ground = { 0.01, 0.01, 0.01 } },
  reflection = { color = "studio", intensity = 0.08 },
  post = { contrast = 1.2, saturation = 0, vignette = 0.5, bloom = 0.04 },
}
