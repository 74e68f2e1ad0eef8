local scrim = require("scrim")
local clip = scrim.clip

return scrim.timeline({
  clip.animate({ at = 0, target = "mira", animation = "idle", speed = 0 }),
  clip.animate({ at = 0, target = "ren", animation = "idle", loop = true }),
  clip.look_at({ at = 0, target = "mira", point = { "ren", { 0, 1.68, 0.08 } }, head = 0.4 }),
  clip.look_at({ at = 0, target = "ren", point = "mira/left_eye", head = 0.4 }),
  clip.shot({ at = 0, position = { 0.25, 1.6, 1.05 }, look_at = { -0.3, 1.55, 0 }, lens = 60 }),

  -- The problem: the words appear, but her face is still.
  clip.subtitle({ at = 0.3, duration = 2, speaker = "Mira", text = "You came back after all.", blend = 0.15 }),

  -- The cure: `say` moves her mouth too. Give it a `file`, and it follows the recording.
  clip.say({ at = 2.8, target = "mira", speaker = "Mira", text = "You came back after all." }),

  clip.shot({ at = 5.5, position = { 0, 1.55, 2 }, look_at = { 0, 1.52, 0 }, lens = 50 }),
  clip.say({ at = 5.7, target = "mira", speaker = "Mira", text = "Will you stay?" }),
})
