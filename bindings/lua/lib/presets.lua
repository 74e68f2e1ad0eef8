-- The built-in lighting presets. Each sets both of its lights, so it looks the same over any other.
---@type table<string, scrim.Preset>
return {
  daylight = {
    key = { color = "#fff6ea", intensity = 3.4 },
    rim = { color = "#cfe2ff", intensity = 0.8 },
  },
  sunset = {
    key = { color = "#ffa860", intensity = 3.8 },
    rim = { color = "#8aa4ff", intensity = 1.8 },
  },
  moonlight = {
    key = { color = "#9db6f0", intensity = 1 },
    rim = { color = "#c4d8ff", intensity = 2.5 },
  },
  candle = {
    key = { color = "#ff9a48", intensity = 1.6 },
    rim = { color = "#ffc890", intensity = 0.7 },
  },
  studio = {
    key = { color = "#ffffff", intensity = 2.6 },
    rim = { color = "#ffffff", intensity = 2.5 },
  },
}
