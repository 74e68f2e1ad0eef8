-- Against the light: a dark figure, drawn by its two edges.
---@type scrim.Preset
return {
  key = { color = "#ffffff", intensity = 0 },
  rim = { color = "#fff0dc", intensity = 9, space = "shot", direction = { -0.55, -0.3, 0.85 } },
  extra = {
    -- The other edge.
    {
      type = "spot",
      space = "shot",
      position = { -0.9, 0.5, -1.4 },
      color = "#dbe8ff",
      intensity = 22,
      range = 4,
      angle = 45,
      softness = 0.7,
      shadow = true,
      radius = 0.08,
    },
  },
  ambient = { sky = { 0.03, 0.034, 0.045 }, ground = { 0.02, 0.018, 0.018 } },
  reflection = { sky = { 0.04, 0.045, 0.06 }, ground = { 0.02, 0.018, 0.018 } },
  post = { contrast = 1.06, saturation = 1, vignette = 0.25, bloom = 0.07 },
}
