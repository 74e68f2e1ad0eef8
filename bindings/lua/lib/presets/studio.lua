-- Three-point portrait light in neutral white: the key, a fill beside the lens, and a back light.
---@type scrim.Preset
return {
  key = { color = "#ffffff", intensity = 2.7 },
  rim = { color = "#ffffff", intensity = 3, space = "shot", direction = { -0.55, -0.5, 0.75 } },
  extra = {},
  ambient = { color = "studio", intensity = 1 },
  reflection = { color = "studio", intensity = 1 },
  post = { contrast = 1, saturation = 1, vignette = 0.12, bloom = 0.01 },
}
