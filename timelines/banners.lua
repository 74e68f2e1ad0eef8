-- The wind and the camera for scripts/banners.lua: eight seconds, three shots.
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

return scrim.timeline({
  duration = 8,

  -- A breeze blows throughout. Winds add up, so the gust lies on top of it.
  clip.wind({ direction = { 1, 0, 0.2 }, speed = 6, turbulence = 0.35 }),
  clip.marker({ at = 5, name = "gust" }),
  clip.wind({ at = { "gust", -0.5 }, direction = { 0, 0, 1 }, speed = 3, turbulence = 0.6, blend = 1.5, seed = 2 }),

  -- Close on one pennant.
  clip.shot({
    at = 0,
    position = keys({ { 0, { 0, 3, 11.6 } }, { 2.5, { -0.6, 3.1, 11.3 } } }),
    look_at = { -0.9, 3.45, 8 },
    lens = 40,
  }),

  -- Down the causeway.
  clip.shot({
    at = 2.5,
    position = keys({ { 0, { 0.6, 1.5, 15 } }, { 2.5, { 0.3, 1.6, 13.5 } } }),
    look_at = { 0.2, 2.6, 0 },
    lens = 30,
  }),

  -- Under the gate, as the gust arrives.
  clip.shot({
    at = "gust",
    position = keys({ { 0, { -1.2, 1, 0 } }, { 3, { 0.4, 1.2, 0.5 }, "out_sine" } }),
    look_at = { 0.2, 3.2, -6 },
    lens = 30,
  }),
})
