local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

local HER_EYES = { "mira/head", { 0, 0.05, 0.08 } }

return scrim.timeline({
  duration = 14.2,
  clip.animate({ target = "ren", animation = "idle", loop = true }),
  clip.animate({ target = "mira", animation = "run", loop = true, root_motion = true }),
  clip.animate({ at = 5.6, blend = 0.6, target = "mira", animation = "idle", loop = true }),

  -- Tied to her chest, the camera takes every jolt of her stride. Damped, it glides.
  clip.shot({ at = 0, position = { "mira/chest", { 1.2, 0, 3.5 } }, look_at = "mira/chest" }),
  clip.shot({ at = 2.5, position = { "mira/chest", { 1.6, 0.9, 5.4 } }, look_at = "mira/chest", damping = 0.6 }),

  -- A cut to a long lens past his shoulder, held in the hand. The focus goes from him to her.
  clip.marker({ at = 6, name = "meeting" }),
  clip.shot({
    at = "meeting",
    position = { 0.6, 1.7, 2.9 },
    look_at = { "mira", { -0.25, 1.58, 0 } },
    lens = 85,
    aperture = 2,
    focus = keys({ { 0.7, "ren/head" }, { 1.7, HER_EYES, "smooth" } }),
  }),
  clip.shake({ at = "meeting", amplitude = 0.25, frequency = 0.5 }),

  -- A blend that arcs in to her face. Then something falls nearby, and the picture fades.
  clip.shot({
    at = { "meeting", 3 },
    blend = 2.5,
    position = { "mira", { 0.8, 1.6, 1.25 } },
    look_at = { "mira", { 0, 1.56, 0 } },
    lens = 70,
    aperture = 2,
    focus = HER_EYES,
  }),
  clip.shake({ at = 12, amplitude = keys({ { 0, 2 }, { 0.8, 0, "out_cubic" } }), frequency = 12, seed = 1 }),
  clip.expression({ at = 12, blend = 0.15, target = "mira", name = "surprised" }),
  clip.set({ at = 13, target = "stage", fade = keys({ { 0, 0 }, { 1, 1 } }) }),
})
