-- For scripts/examples/wind.lua.
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

---Confines a wind to a column that travels along the ground.
---@param fields table
---@return table fields
local function whirlwind(fields)
  fields.at, fields.duration, fields.blend = "whirlwind", 4, 0.5
  fields.shape, fields.radius, fields.falloff = "capsule", 0.9, 0.4
  fields.from, fields.to = { 0, -0.8, 0 }, { 0, -0.3, 0 }
  fields.position = keys({
    { 0, { -1.6, 0.8, 0 } },
    { 1.6, { 0, 0.8, 0 }, "out_sine" },
    { 4, { 1.8, 0.8, 0 }, "in_quad" },
  })
  return fields
end

return scrim.timeline({
  duration = 11,
  clip.shot({ position = { 0, 1.15, 3.9 }, look_at = { 0, 0.98, 0 }, lens = 35 }),
  clip.animate({ target = "mira", animation = "idle", loop = true }),

  -- The problem: a wind that is strong enough for her hair throws her skirt too, and never changes.
  clip.marker({ at = 0, name = "problem" }),
  clip.wind({ at = "problem", duration = 3.5, blend = { 0, 1 }, speed = 10 }),

  -- The cure: a breeze for everything, which swells and eddies, and more of it for hair and flags.
  clip.marker({ at = 3, name = "cure" }),
  clip.wind({ at = "cure", duration = 4.5, blend = 1, speed = 2, gusts = 0.5, turbulence = 0.4 }),
  clip.wind({
    at = "cure",
    duration = 4.5,
    blend = 1,
    speed = 6,
    gusts = 0.4,
    gust_period = 2,
    turbulence = 0.35,
    affects = { type = { "hair", "flag" } },
  }),

  -- A whirlwind crosses the set, and stirs only what it passes. Winds add up: one turns, one spreads.
  clip.marker({ at = 7, name = "whirlwind" }),
  clip.wind(whirlwind({ type = "vortex", speed = 9, turbulence = 0.2 })),
  clip.wind(whirlwind({ type = "radial", speed = 6 })),
})
