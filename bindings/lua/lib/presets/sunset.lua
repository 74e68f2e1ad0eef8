-- The golden hour: an amber sun, a blaze along one edge, and violet dusk in the shadows.
---@type scrim.Preset
return {
  key = { color = "#ffcd88", intensity = 3.9 },
  rim = { color = "#ffa550", intensity = 6.5, space = "shot", direction = { -0.55, -0.15, 0.82 } },
  extra = {},
  ambient = { sky = { 0.13, 0.19, 0.44 }, ground = { 0.1, 0.08, 0.11 } },
  reflection = { sky = { 0.22, 0.25, 0.5 }, ground = { 0.24, 0.12, 0.06 } },
  post = { contrast = 1.03, saturation = 1, vignette = 0.22, bloom = 0.05 },
}
