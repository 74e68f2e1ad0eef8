-- For scripts/examples/collider.lua.
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

return scrim.timeline({
  duration = 7,
  clip.shot({ position = { 0.1, 1.58, 1.7 }, look_at = { 0.11, 1.53, 0 }, lens = 68 }),
  clip.animate({ target = "mira", animation = "idle", loop = true }),

  -- The problem: the wind lays her hair across her face.
  clip.marker({ at = 0, name = "problem" }),
  clip.wind({ direction = { 1, 0.25, 0.5 }, speed = 9, gusts = 0.2, turbulence = 0.2 }),

  -- The cure: a capsule grows before her eyes, and then combs the hair down under her chin.
  clip.marker({ at = 3, name = "cure" }),
  clip.collider({
    at = "cure",
    blend = 1,
    shape = "capsule",
    radius = 0.085,
    from = { 0, 0, 0.06 },
    to = { 0, 0, 0.2 },
    parent = "mira/head",
    position = keys({ { 0.5, { 0, 0.08, 0 } }, { 1.6, { -0.005, 0.02, 0 }, "smooth" } }),
    affects = { type = "hair" },
  }),
})
