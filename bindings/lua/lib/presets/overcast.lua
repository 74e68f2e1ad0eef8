-- A white sky and almost no sun: soft light from above, with muted colour.
---@type scrim.Preset
return {
  key = { color = "#eef2fa", intensity = 0.45 },
  rim = { color = "#e8eefa", intensity = 0.8, space = "shot", direction = { -0.1, -0.6, 0.8 } },
  extra = {},
  ambient = { sky = { 1.2, 1.32, 1.5 }, ground = { 0.2, 0.21, 0.2 } },
  reflection = { sky = { 1.1, 1.2, 1.36 }, ground = { 0.12, 0.12, 0.12 } },
  post = { contrast = 1, saturation = 0.9, vignette = 0.12, bloom = 0.02 },
}
