-- The wind and the camera for scripts/banners.lua: eight seconds, three shots.
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

return scrim.timeline({
  duration = 8,

  -- A breeze blows throughout. Winds add up, so the gust lies on top of it.
  clip.wind({ direction = { 1, 0, 0.45 }, speed = 7, turbulence = 0.3 }),
  clip.marker({ at = 5, name = "gust" }),
  clip.wind({ at = "gust", direction = { -0.8, 0, 1 }, speed = 3, turbulence = 0.5, seed = 2, blend = 1 }),

  -- Close on one pennant.
  clip.shot({
    at = 0,
    position = keys({ { 0, { 2.1, 2.2, 18 } }, { 2.5, { 1.5, 2.35, 17.7 } } }),
    look_at = { 2.7, 2.85, 14.3 },
    lens = 36,
  }),

  -- Down the causeway.
  clip.shot({
    at = 2.5,
    position = keys({ { 0, { 0.9, 1.3, 21.5 } }, { 2.5, { 0.5, 1.4, 20 } } }),
    look_at = { 0.8, 2.4, 0 },
    lens = 27,
  }),

  -- Up at the gate, as the gust arrives.
  clip.shot({
    at = "gust",
    position = keys({ { 0, { -1.4, 1, 8.2 } }, { 3, { 0.3, 1.2, 8.6 }, "out_sine" } }),
    look_at = { 0, 2.85, 0 },
    lens = 28,
  }),
})
