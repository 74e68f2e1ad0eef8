-- The golden hour: an amber sun, a blaze along one edge, and violet dusk in the shadows.
---@type scrim.Preset
return {
  key = { color = "#ffb877", intensity = 3.4 },
  rim = { color = "#ff9d4d", intensity = 6, space = "shot", direction = { -0.75, -0.15, 0.7 } },
  extra = {},
  ambient = { sky = { 0.13, 0.14, 0.27 }, ground = { 0.13, 0.075, 0.055 } },
  reflection = { sky = { 0.2, 0.19, 0.34 }, ground = { 0.2, 0.1, 0.05 } },
  post = { contrast = 1.04, saturation = 1, vignette = 0.22, bloom = 0.05 },
}
