-- A clear day: a warm sun, blue sky in the shadows, and light thrown up by the ground.
---@type scrim.Preset
return {
  key = { color = "#fff3e2", intensity = 3.6 },
  rim = { color = "#d5e6ff", intensity = 1.6, space = "shot", direction = { -0.6, -0.5, 0.75 } },
  extra = {},
  ambient = { sky = { 0.3, 0.39, 0.56 }, ground = { 0.26, 0.22, 0.17 } },
  reflection = { sky = { 0.4, 0.52, 0.75 }, ground = { 0.16, 0.14, 0.11 } },
  post = { contrast = 1.03, saturation = 1.03, vignette = 0.1, bloom = 0.02 },
}
