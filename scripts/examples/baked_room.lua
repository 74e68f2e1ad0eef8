-- A room that is lit by its walls. One sun shines through the windows, and all else is bounce.
-- Bake it first, or it is lit as if it had no roof: scrim bake scripts/examples/baked_room.lua
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys

local PLASTER = { color = "#e8e2d6", roughness = 0.9 }
local RED = { color = "#cc5a40", roughness = 0.9 }
local GREEN = { color = "#6fae98", roughness = 0.9 }
local OAK = { color = "#b98d5c", roughness = 0.6 }
local STONE = { color = "#cfc4b2", roughness = 0.7 }

--- Makes a static box between two corners.
---@param stage scrim.Stage
---@param name string
---@param low number[]
---@param high number[]
---@param material table
local function block(stage, name, low, high, material)
  stage:prop(name, {
    shape = "box",
    size = { high[1] - low[1], high[2] - low[2], high[3] - low[3] },
    position = { (low[1] + high[1]) / 2, (low[2] + high[2]) / 2, (low[3] + high[3]) / 2 },
    material = material,
    static = true,
  })
end

--- It is 6 m square and 3 m high, with two windows on the left.
---@param stage scrim.Stage
local function build_room(stage)
  block(stage, "floor", { -3.2, -0.2, -3.2 }, { 3.2, 0, 3.2 }, STONE)
  block(stage, "ceiling", { -3.2, 3, -3.2 }, { 3.2, 3.2, 3.2 }, PLASTER)
  block(stage, "far_wall", { -3.2, 0, -3.2 }, { 3.2, 3, -3 }, GREEN)
  block(stage, "near_wall", { -3.2, 0, 3 }, { 3.2, 3, 3.2 }, PLASTER)
  block(stage, "right_wall", { 3, 0, -3 }, { 3.2, 3, 3 }, RED)
  block(stage, "sill", { -3.2, 0, -3 }, { -3, 0.8, 3 }, PLASTER)
  block(stage, "lintel", { -3.2, 2.6, -3 }, { -3, 3, 3 }, PLASTER)
  for index, span in ipairs({ { -3, -2.2 }, { -0.8, 0.2 }, { 1.6, 3 } }) do
    block(stage, "pier" .. index, { -3.2, 0.8, span[1] }, { -3, 2.6, span[2] }, PLASTER)
  end
  for index, z in ipairs({ -1.5, 0.9 }) do
    block(stage, "mullion" .. index, { -3.13, 0.8, z - 0.025 }, { -3.07, 2.6, z + 0.025 }, OAK)
    block(stage, "transom" .. index, { -3.12, 2, z - 0.7 }, { -3.08, 2.05, z + 0.7 }, OAK)
  end
  for index, z in ipairs({ -1.8, 0, 1.8 }) do
    block(stage, "beam" .. index, { -3, 2.8, z - 0.1 }, { 3, 3, z + 0.1 }, OAK)
  end
end

---@param stage scrim.Stage
local function furnish(stage)
  block(stage, "table", { -1.6, 0.7, -2.8 }, { 0.2, 0.76, -2 }, OAK)
  for index = 0, 3 do
    local x, z = -1.54 + 1.6 * (index % 2), -2.74 + 0.6 * math.floor(index / 2)
    block(stage, "leg" .. index, { x, 0, z }, { x + 0.08, 0.7, z + 0.08 }, OAK)
  end
  block(stage, "plinth", { 1.9, 0, -2.5 }, { 2.5, 1, -1.9 }, PLASTER)
  stage:prop("globe", {
    shape = "sphere",
    radius = 0.3,
    position = { 2.2, 1.29, -2.2 },
    material = PLASTER,
    static = true,
  })
end

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = { 0.9, 1.2, 1.7 }, exposure = 0.8 })
  stage:light("sun", { type = "sun", direction = { 1, -0.62, -0.18 }, color = "#fff0dc", intensity = 14 })
  build_room(stage)
  furnish(stage)
  stage:actor("mira", { figure = {}, position = { -2.2, 0, -1.2 }, rotation = { 0, 78, 0 } })

  stage:play(scrim.timeline({
    duration = 4.2,
    clip.animate({ target = "mira", animation = "walk", loop = true, root_motion = true }),
    clip.shot({
      position = keys({ { 0, { 0.9, 1.5, 2.8 } }, { 4.2, { -0.6, 1.5, 2.8 }, "smooth" } }),
      look_at = keys({ { 0, { -0.9, 1.25, -1.5 } }, { 4.2, { 1.2, 1.25, -1.5 }, "smooth" } }),
      lens = 20,
    }),
  }))
end
