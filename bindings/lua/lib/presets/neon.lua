-- A street at night: magenta from one side, and cyan from the other.
---@type scrim.Preset
return {
  key = { color = "#8f7dff", intensity = 0.15 },
  rim = { color = "#8a6bff", intensity = 3, space = "shot", direction = { 0, -0.5, 0.86 } },
  extra = {
    -- A sign on the left.
    {
      space = "shot",
      position = { -1, 0.25, 0.5 },
      color = "#f566ff",
      intensity = 4.2,
      range = 4,
    },
    -- A sign on the right.
    {
      space = "shot",
      position = { 1.05, 0.2, 0.35 },
      color = "#48d2ff",
      intensity = 6.5,
      range = 4,
    },
  },
  ambient = { sky = { 0.03, 0.03, 0.12 }, ground = { 0.022, 0.016, 0.06 } },
  reflection = { sky = { 0.1, 0.08, 0.3 }, ground = { 0.08, 0.025, 0.1 } },
  post = { contrast = 1.04, saturation = 1, vignette = 0.3, bloom = 0.08 },
}
