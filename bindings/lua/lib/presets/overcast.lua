-- A white sky and almost no sun: soft light from above, with muted colour.
---@type scrim.Preset
return {
  key = { color = "#eef2fa", intensity = 0.6 },
  rim = { color = "#e8eefa", intensity = 0.7, space = "shot", direction = { -0.2, -0.8, 0.6 } },
  extra = {},
  ambient = { sky = { 0.86, 0.92, 1.02 }, ground = { 0.2, 0.2, 0.19 } },
  reflection = { sky = { 0.8, 0.86, 0.96 }, ground = { 0.12, 0.12, 0.12 } },
  post = { contrast = 0.98, saturation = 0.88, vignette = 0.12, bloom = 0.02 },
}
