-- Night as films show it: a dim, steel-blue key, a silver edge, and little colour.
---@type scrim.Preset
return {
  key = { color = "#9dbcff", intensity = 1.05 },
  rim = { color = "#b9d4ff", intensity = 3.5, space = "shot", direction = { -0.6, -0.45, 0.75 } },
  extra = {},
  ambient = { sky = { 0.03, 0.052, 0.11 }, ground = { 0.008, 0.013, 0.026 } },
  reflection = { sky = { 0.05, 0.085, 0.18 }, ground = { 0.006, 0.01, 0.02 } },
  post = { contrast = 1.04, saturation = 0.8, vignette = 0.35, bloom = 0.04 },
}
