-- The film look: a face on a terrace as the day ends, under one lighting preset after another.
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

local STONE = { color = "#a89b88", roughness = 0.85 }

---@param stage scrim.Stage
local function build_terrace(stage)
  stage:prop("floor", { shape = "box", size = { 12, 0.2, 14 }, position = { 0, -0.1, -1 }, material = STONE })
  stage:prop("parapet", { shape = "box", size = { 12, 1.56, 0.3 }, position = { 0, 0.78, -7 }, material = STONE })
  for index, x in ipairs({ -2.3, 1.9 }) do
    stage:prop("column" .. index, {
      shape = "capsule",
      radius = 0.16,
      from = { x, 0, -6.6 },
      to = { x, 4, -6.6 },
      material = STONE,
    })
  end
  for index = -9, 9 do
    stage:prop("bulb" .. index, {
      shape = "sphere",
      radius = 0.022,
      position = { index * 0.33, 1.85 + 0.012 * index * index, -5.6 + 0.1 * index },
      material = { color = "#201810", emissive = { 30, 15, 4.5 } },
    })
  end
  for index, x in ipairs({ -1.6, 1.6 }) do
    stage:light("glow" .. index, { position = { x, 2.1, -5.7 }, color = "#ffb868", intensity = 1.6, range = 4 })
  end
end

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "sky", letterbox = 1, letterbox_aspect = 2 })
  stage:light("sun", { type = "sun", direction = { 0, 0, -1 }, intensity = 3, shadow_softness = 4 })
  build_terrace(stage)
  stage:actor("mira", { figure = {}, closeup_shadow = { bone = "head", radius = 0.4 } })

  stage:play(scrim.timeline({
    duration = 16,
    -- The sky follows the sun down into the night.
    clip.set({
      target = "sun",
      rotation = keys({ { 0, { -38, -45, 0 } }, { 4, { -7, -50, 0 } }, { 6, { -2, -50, 0 } }, { 9, { 14, -50, 0 } } }),
    }),
    clip.shot({
      position = keys({ { 0, { 0.25, 1.56, 1.8 } }, { 16, { -0.15, 1.57, 1.55 }, "smooth" } }),
      look_at = { -0.06, 1.58, 0 },
      focus = { "mira/head", { 0, 0.05, 0.08 } },
      lens = 85,
      aperture = 2.8,
    }),
    clip.look_at({ target = "mira", point = { 0.35, 1.6, 2 } }),
    clip.lighting({ at = 12.5, duration = 3.5, preset = "rembrandt", blend = 1, hold = true }),
  }))

  stage:push_lighting("daylight")
  stage:wait(2)
  stage:push_lighting("sunset", { blend = 2 })
  stage:wait(3.5)
  stage:push_lighting("candle", { blend = 1.5 })
  stage:wait(3.5)
  -- What a preset omits stays as it was, so this keeps the flame.
  stage:push_lighting({ rim = { color = "#b0d4ff", intensity = 6 } }, { blend = 1.5 })
end
