-- One high lamp to the side, which leaves a triangle of light on the far cheek.
---@type scrim.Preset
return {
  key = { color = "#ffe6c8", intensity = 0 },
  rim = { color = "#ffd9ae", intensity = 1.5, space = "shot", direction = { -0.5, -0.35, 0.8 } },
  extra = {
    -- The window.
    {
      type = "spot",
      space = "shot",
      position = { -1.4, 1.15, 0.95 },
      color = "#ffeedb",
      intensity = 21,
      range = 5,
      angle = 50,
      softness = 0.7,
      shadow = true,
      radius = 0.14,
    },
  },
  ambient = { sky = { 0.075, 0.068, 0.066 }, ground = { 0.08, 0.056, 0.038 } },
  reflection = { color = "studio", intensity = { 0.26, 0.22, 0.18 } },
  post = { contrast = 1.03, saturation = 0.95, vignette = 0.4, bloom = 0.02 },
}
