-- For scripts/examples/cloth_animation.lua.
local scrim = require("scrim")
local clip = scrim.clip

return scrim.timeline({
  duration = 8,
  clip.shot({ position = { 1.3, 0.75, 1.7 }, look_at = { 0, 1.36, 0.22 }, lens = 62 }),

  -- The problem: as she bows, her hair hides her face and the necklace dangles.
  clip.marker({ at = 0, name = "problem" }),
  clip.animate({ at = "problem", target = "mira", animation = "bow" }),

  -- The cure: the necklace keeps to its pose on her chest, and the hair mostly to its own.
  clip.marker({ at = 4, name = "cure" }),
  clip.animate({ at = "cure", target = "mira", animation = "bow" }),
  clip.cloth_animation({ at = "cure", duration = 3.5, blend = 0.6, target = "mira/necklace" }),
  clip.cloth_animation({ at = "cure", duration = 3.5, blend = 0.6, target = "mira/hair", weight = 0.75 }),
})
