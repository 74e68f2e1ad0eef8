-- Night as films show it: a dim, steel-blue key, a silver edge, and little colour.
---@type scrim.Preset
return {
  key = { color = "#8ebfff", intensity = 2.4 },
  rim = { color = "#b0d4ff", intensity = 5, space = "shot", direction = { -0.55, -0.3, 0.8 } },
  extra = {},
  ambient = { sky = { 0.045, 0.105, 0.23 }, ground = { 0.012, 0.026, 0.055 } },
  reflection = { sky = { 0.14, 0.27, 0.55 }, ground = { 0.015, 0.03, 0.06 } },
  post = { contrast = 1, saturation = 0.8, vignette = 0.35, bloom = 0.04 },
}
