-- For scripts/examples/pin.lua.
local scrim = require("scrim")
local clip = scrim.clip

local function spread(at, hand, x)
  return clip.reach({ at = at, duration = 2.8, blend = 1, target = hand, point = { x, 1.2, 0 } })
end

local function take(hand, strand)
  return clip.pin({
    at = "cure",
    duration = 3.6,
    blend = 0.6,
    target = "mira/cape",
    strand = strand,
    index = 15,
    point = hand,
  })
end

return scrim.timeline({
  duration = 8,
  clip.shot({ position = { 0.8, 1.3, 4.4 }, look_at = { 0, 0.92, 0 }, lens = 42 }),
  clip.animate({ target = "mira", animation = "idle", loop = true }),

  -- The problem: her arms go out alone.
  clip.marker({ at = 0, name = "problem" }),
  spread("problem", "mira/left_hand", 0.6),
  spread("problem", "mira/right_hand", -0.6),

  -- The cure: each hand takes an edge of the cape, and lets it go on the way down.
  clip.marker({ at = 3, name = "cure" }),
  take("mira/left_hand", 1),
  take("mira/right_hand", 25),
  spread({ "cure", 0.7 }, "mira/left_hand", 0.6),
  spread({ "cure", 0.7 }, "mira/right_hand", -0.6),
})
