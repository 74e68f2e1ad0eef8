-- One flame, low and close, with the night behind.
---@type scrim.Preset
return {
  key = { color = "#ffb070", intensity = 0.1 },
  rim = { color = "#7f9be0", intensity = 0.7, space = "shot", direction = { 0.65, -0.35, 0.75 } },
  extra = {
    -- The flame.
    {
      space = "shot",
      position = { 0.34, -0.1, 0.55 },
      color = "#ffb266",
      intensity = 0.95,
      range = 3,
    },
  },
  ambient = { sky = { 0.012, 0.01, 0.013 }, ground = { 0.05, 0.024, 0.01 } },
  reflection = { sky = { 0.012, 0.012, 0.02 }, ground = { 0.05, 0.024, 0.01 } },
  post = { contrast = 1.03, saturation = 1, vignette = 0.4, bloom = 0.06 },
}
