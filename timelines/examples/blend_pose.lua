-- For scripts/examples/blend_pose.lua.
local scrim = require("scrim")
local clip = scrim.clip

---One actor's part: she stands, and after the cut she is half a metre away, deep in a bow.
---@param x number
---@param name string
---@return scrim.Clip clip
local function take(x, name)
  local acting = scrim.timeline({
    clip.set({ target = "she", position = { x, 0, -0.3 }, rotation = { 0, -15, 0 } }),
    clip.animate({ target = "she", animation = "idle" }),
    clip.set({ at = 1, target = "she", position = { x - 0.2, 0, 0.2 }, rotation = { 0, 55, 0 } }),
    clip.animate({ at = 1, target = "she", animation = "bow", offset = 1.4 }),
  })
  return clip.timeline({ timeline = acting, cast = { she = name } })
end

return scrim.timeline({
  duration = 3,
  clip.shot({ position = { 0, 1.3, 3.9 }, look_at = { 0, 0.9, 0 }, lens = 35 }),
  clip.marker({ at = 1, name = "cut" }),
  clip.shot({ at = "cut", position = { -0.1, 1.1, 3.7 }, look_at = { -0.1, 0.85, 0 }, lens = 35 }),

  -- The problem: to the cloth, the snap is a move at 30 m/s, which whips it about.
  take(-0.8, "problem"),

  -- The cure: one clip on the tick of the snap.
  take(0.9, "cure"),
  clip.blend_pose({ at = "cut", target = "cure" }),
})
