-- Against the light: a dark figure, drawn by its two edges.
---@type scrim.Preset
return {
  key = { color = "#ffffff", intensity = 0 },
  rim = { color = "#fff0dc", intensity = 9, space = "shot", direction = { -0.4, -0.3, 0.87 } },
  extra = {
    -- The other edge.
    {
      type = "spot",
      space = "shot",
      position = { -0.7, 0.5, -1.5 },
      color = "#dbe8ff",
      intensity = 26,
      range = 4,
      angle = 45,
      softness = 0.7,
      shadow = true,
      radius = 0.08,
    },
  },
  ambient = { sky = { 0.05, 0.058, 0.078 }, ground = { 0.03, 0.028, 0.028 } },
  reflection = { sky = { 0.08, 0.09, 0.12 }, ground = { 0.03, 0.028, 0.028 } },
  post = { contrast = 1.04, saturation = 1, vignette = 0.25, bloom = 0.07 },
}
