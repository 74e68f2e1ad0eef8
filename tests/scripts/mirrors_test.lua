-- Mirrors, and a set's shadows, as an author asks for them.
local scrim = require("scrim")
local expect, clip = scrim.expect, scrim.clip

local function shoot(stage, from, at)
  stage:play(scrim.timeline({ duration = 1, clip.shot({ at = 0, position = from, look_at = at }) }))
end

local function render(stage, view)
  return stage:render({ width = 64, height = 64, quality = "draft", view = view })
end

scrim.test("a floor marked as a mirror shows what stands on it", function()
  for _, case in ipairs({ { true, 1 }, { false, 0 } }) do
    local stage = scrim.open(function(stage)
      stage:set({ environment = { 0, 0, 0 } })
      local metal = { color = { 1, 1, 1 }, metallic = 1, roughness = 0, mirror = case[1] }
      stage:prop("floor", { shape = "box", size = { 9, 0.01, 9 }, static = true, material = metal })
      local glow = { emissive = { 1, 1, 1 } }
      stage:prop("ball", { shape = "sphere", radius = 0.4, position = { 0, 1, 0 }, material = glow })
      shoot(stage, { 0, 2, 4 }, { 0, -1, 0 })
    end)
    expect((render(stage, "linear"):pixel(32, 32))).near(case[2], 0.03)
  end
end)

scrim.test("a static roof casts into a close-up, unless that ignores it", function()
  for _, case in ipairs({ { { radius = 0.3 }, 0 }, { { radius = 0.3, near = 1 }, 1 } }) do
    local stage = scrim.open(function(stage)
      stage:light("sun", { type = "sun", direction = { 0, -0.3, -1 } })
      stage:prop("roof", { shape = "box", size = { 2, 2, 0.2 }, position = { 0, 4.6, 10 }, static = true })
      stage:actor("mira", { figure = {}, closeup_shadow = case[1] })
      shoot(stage, { 0, 1.6, 1 }, { 0, 1.6, 0 })
    end)
    expect((render(stage, "shadow_mask"):pixel(32, 32))).near(case[2], 0.2)
  end
end)

scrim.test("shadow_cache is off until the stage asks for it", function()
  local function casters(properties)
    local stage = scrim.open(function(stage)
      stage:set(properties)
      stage:light("sun", { type = "sun", direction = { 0.5, -1, 0 } })
      stage:prop("post", { shape = "box", size = { 1, 2, 1 }, position = { 0, 0, -25 }, static = true })
      shoot(stage, { 0, 1, 1 }, { 0, 1, 0 })
    end)
    for _ = 1, 3 do
      render(stage, "shadow_mask")
    end
    return stage:stats().shadow_instances
  end
  expect(casters({})).equal(1)
  expect(casters({ shadow_cache = true })).equal(0)
end)
