-- Three-point portrait light in neutral white: the key, a soft fill, and a back light.
---@type scrim.Preset
return {
  key = { color = "#ffffff", intensity = 2.6 },
  rim = { color = "#ffffff", intensity = 4, space = "shot", direction = { -0.5, -0.4, 0.8 } },
  extra = {},
  ambient = { color = "studio", intensity = 0.6 },
  reflection = { color = "studio", intensity = 1 },
  post = { contrast = 1.03, saturation = 1, vignette = 0.2, bloom = 0.01 },
}
