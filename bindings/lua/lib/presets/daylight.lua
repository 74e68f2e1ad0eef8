-- A clear day: a warm sun, blue sky in the shadows, and light thrown up by the ground.
---@type scrim.Preset
return {
  key = { color = "#fff0d8", intensity = 4 },
  rim = { color = "#d5e6ff", intensity = 1.6, space = "shot", direction = { -0.5, -0.45, 0.8 } },
  extra = {},
  ambient = { sky = { 0.2, 0.33, 0.58 }, ground = { 0.24, 0.21, 0.16 } },
  reflection = { sky = { 0.35, 0.52, 0.85 }, ground = { 0.16, 0.14, 0.11 } },
  post = { contrast = 1.03, saturation = 1.04, vignette = 0.08, bloom = 0.02 },
}
