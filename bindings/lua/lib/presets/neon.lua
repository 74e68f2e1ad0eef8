-- A street at night: magenta from one side, and cyan from the other.
---@type scrim.Preset
return {
  key = { color = "#8f7dff", intensity = 0.12 },
  rim = { color = "#8a6bff", intensity = 2.5, space = "shot", direction = { 0, -0.6, 0.8 } },
  extra = {
    -- A sign on the left.
    {
      space = "shot",
      position = { -0.95, 0.25, 0.6 },
      color = "#ff4fa8",
      intensity = 3.8,
      range = 4,
    },
    -- A sign on the right.
    {
      space = "shot",
      position = { 1.05, 0.15, 0.3 },
      color = "#35d6ff",
      intensity = 4.6,
      range = 4,
    },
  },
  ambient = { sky = { 0.03, 0.022, 0.075 }, ground = { 0.022, 0.012, 0.04 } },
  reflection = { sky = { 0.06, 0.04, 0.15 }, ground = { 0.05, 0.015, 0.06 } },
  post = { contrast = 1.04, saturation = 1, vignette = 0.3, bloom = 0.08 },
}
