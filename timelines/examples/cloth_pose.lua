-- For scripts/examples/cloth_pose.lua.
local scrim = require("scrim")
local clip = scrim.clip

-- A second of still air, and then a cut to a storm.
local weather = scrim.timeline({
  duration = 3,
  clip.shot({ position = { -1, 1.6, 6 }, look_at = { 0.1, 1.3, 0 }, lens = 35 }),
  clip.shot({ at = 1, position = { 0.6, 1.1, 3.6 }, look_at = { 0.3, 1.7, 0 }, lens = 35 }),
  clip.wind({ at = 1, duration = 2, direction = { 1, 0.15, 0.1 }, speed = 9, turbulence = 0.3 }),
})

return scrim.timeline({
  duration = 6,
  clip.animate({ target = "mira", animation = "idle" }),
  clip.look_at({ target = "mira", point = { 0.5, 2.1, 0.6 } }),

  -- The problem: the storm's shot opens on a limp banner, which only then begins to rise.
  clip.timeline({ at = 0, timeline = weather }),

  -- The cure: it is flying from the first frame, in the very shape that was chosen.
  clip.timeline({ at = 3, timeline = weather }),
  clip.blend_pose({ at = 3, target = "banner", steps = 90 }),
  clip.cloth_pose({ at = 4, target = "banner", file = "flying.pose" }),
})
