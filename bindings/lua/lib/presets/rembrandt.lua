-- One high lamp to the side, which leaves a triangle of light on the far cheek.
---@type scrim.Preset
return {
  key = { color = "#ffe6c8", intensity = 0.08 },
  rim = { color = "#ffd9ae", intensity = 0.9, space = "shot", direction = { -0.65, -0.4, 0.7 } },
  extra = {
    -- The window.
    {
      type = "spot",
      space = "shot",
      position = { -1.3, 1.15, 1.05 },
      color = "#ffe8cc",
      intensity = 15,
      range = 5,
      angle = 50,
      softness = 0.7,
      shadow = true,
      radius = 0.14,
    },
  },
  ambient = { sky = { 0.045, 0.04, 0.038 }, ground = { 0.05, 0.034, 0.022 } },
  reflection = { color = "studio", intensity = { 0.16, 0.13, 0.1 } },
  post = { contrast = 1.04, saturation = 0.95, vignette = 0.4, bloom = 0.02 },
}
