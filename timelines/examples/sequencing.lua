-- For scripts/examples/sequencing.lua.
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

-- It names no real actor, and is set around the point where it ends.
local entrance = scrim.timeline({
  clip.set({ target = "dancer", position = { 0, 0, -1.3 }, rotation = { 0, 0, 0 } }),
  clip.animate({ duration = 1.5, target = "dancer", animation = "walk", loop = true, root_motion = true }),
  clip.animate({ at = 1.1, blend = 0.4, target = "dancer", animation = "twirl" }),
})

return scrim.timeline({
  clip.shot({ position = { 0, 1.2, 4.2 }, look_at = { 0, 0.9, 0 }, lens = 38 }),
  clip.timeline({ timeline = entrance, cast = { dancer = "mira" }, origin = "mira's mark" }),
  clip.timeline({ timeline = entrance, cast = { dancer = "ann" }, origin = "ann's mark", speed = 0.85 }),

  -- The dancers and their skirts slow down in mid-turn. The fade keeps to the screen's time.
  clip.set({ at = 2.4, duration = 2.5, blend = 0.3, target = "stage", time_scale = 0.15 }),
  clip.set({ at = 6.5, target = "stage", fade = keys({ { 0, 0 }, { 1, 1 } }) }),
})
