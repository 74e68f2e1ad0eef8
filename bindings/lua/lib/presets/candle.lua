-- One flame, low and close, with the night behind.
---@type scrim.Preset
return {
  key = { color = "#ffb070", intensity = 0 },
  rim = { color = "#7f9be0", intensity = 1.2, space = "shot", direction = { 0.55, -0.3, 0.8 } },
  extra = {
    -- The flame.
    {
      space = "shot",
      position = { 0.36, -0.02, 0.42 },
      color = "#ffc182",
      intensity = 1.15,
      range = 3,
      shadow = true,
      radius = 0.025,
    },
  },
  ambient = { sky = { 0.035, 0.026, 0.028 }, ground = { 0.09, 0.045, 0.02 } },
  reflection = { sky = { 0.03, 0.028, 0.04 }, ground = { 0.1, 0.05, 0.02 } },
  post = { contrast = 1.03, saturation = 1, vignette = 0.4, bloom = 0.07 },
}
