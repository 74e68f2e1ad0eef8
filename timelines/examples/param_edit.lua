-- For scripts/examples/param_edit.lua.
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

local LEFT_HALF = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }

return scrim.timeline({
  duration = 10,
  clip.shot({ position = { 4, 1.6, -2.3 }, look_at = { 0, 0.8, -0.6 }, lens = 42 }),
  clip.animate({ target = "mira", animation = "idle", loop = true }),

  -- The problem: the silk streams straight out.
  clip.marker({ at = 0, name = "problem" }),
  clip.wind({ direction = { 0, 0, -1 }, speed = keys({ { 7.2, 6 }, { 7.9, 0.5 } }), turbulence = 0.3 }),

  -- The cure: for this shot it is as heavy as leather, though its hem still takes the wind.
  clip.marker({ at = 2, name = "cure" }),
  clip.param_edit({
    at = "cure",
    duration = 4,
    blend = 1,
    target = "mira/cape",
    fabric = "leather",
    drag = { root = 0.1, tip = 0.6 },
  }),

  -- A tear starts at one edge, and then runs right across.
  clip.marker({ at = 6, name = "tear" }),
  clip.param_edit({ at = "tear", target = "mira/cape", tear = { row = 12, strands = LEFT_HALF } }),
  clip.param_edit({ at = { "tear", 2 }, target = "mira/cape", tear = { row = 12 } }),
})
