-- What a script says of shadows, in the mask.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect = scrim.clip, scrim.keys, scrim.expect

local MASK = { width = 160, height = 16, view = "shadow_mask" }

-- The left half of the picture lies under a roof, 1 m up. It is 1.44 m wide at the origin.
local function under_roof(light, clips)
  return scrim.open(function(stage)
    stage:prop("floor", { shape = "box", size = { 9, 0.2, 9 }, position = { 0, -0.1, 0 } })
    stage:prop("roof", { shape = "box", size = { 4, 0.001, 4 }, position = { -2, 1, 0 } })
    stage:light("light", light)
    clips.duration = 4
    clips[#clips + 1] = clip.shot({ position = { 0, 0.56, 1.92 }, look_at = { 0, 0, 0 }, lens = 50 })
    stage:play(scrim.timeline(clips))
  end)
end

local function penumbra_metres(channel)
  return function(stage)
    local image, count = stage:render(MASK), 0
    for x = 0, MASK.width - 1 do
      count = count + (math.abs(select(channel, image:pixel(x, 8)) - 0.5) < 0.45 and 1 or 0)
    end
    -- Nine tenths of the change lies within 0.8 of a penumbra.
    return count * 1.44 / MASK.width / 0.8
  end
end

local function lit_at(x)
  return function(stage)
    return (stage:render(MASK):pixel(x, 8))
  end
end

local SUN = { type = "sun", direction = { 0, -1, 0 } }

scrim.test("a sun's softness and a lamp's radius take keys", function()
  local sun = under_roof(SUN, { clip.set({ target = "light", shadow_softness = keys({ { 0, 4 }, { 2, 8 } }) }) })
  support.follows(sun, penumbra_metres(1), { { 2, 0.14, 0.02 }, { 0, 0.07, 0.02 }, { 1, 0.105, 0.02 } })
  local spot = under_roof(
    { type = "spot", position = { 0, 3, 0 }, direction = { 0, -1, 0 }, angle = 60, shadow = true },
    { clip.set({ target = "light", radius = keys({ { 0, 0.05 }, { 2, 0.15 } }) }) }
  )
  support.follows(spot, penumbra_metres(2), { { 0, 0.05, 0.02 }, { 2, 0.15, 0.02 } })
end)

scrim.test("a shadow's distance and bias take keys, and it can be switched off", function()
  local stage = under_roof(SUN, {
    clip.set({ duration = 1, target = "light", shadow_distance = keys({ { 0, 3 }, { 0.5, 1 } }) }),
    clip.set({ at = 1, duration = 1, target = "light", shadow_distance = 9 }),
    clip.set({ at = 1, duration = 1, target = "light", shadow_bias = keys({ { 0, 0.5 }, { 0.5, 1.5 } }) }),
    clip.set({ at = 2, target = "light", shadow_bias = 0 }),
    clip.set({ at = 3, target = "light", shadow = false }),
  })
  support.follows(stage, lit_at(40), { { 0, 0 }, { 0.5, 1 }, { 1, 0 }, { 1.5, 1 }, { 2.5, 0 }, { 3, 1 } })
end)

local function portrait(fields, clips)
  return scrim.open(function(stage)
    fields.figure = { hair = "close" }
    stage:actor("mira", fields)
    stage:prop("wall", { shape = "box", size = { 4, 8, 0.1 }, position = { 0, 2, 3 } })
    stage:light("sun", { type = "sun", direction = { 0, 0, -1 } })
    clips.duration = 3
    clips[#clips + 1] = clip.shot({ position = { 0, 1.3, 1 }, look_at = { 0, 1.3, 0 } })
    stage:play(scrim.timeline(clips))
  end)
end

scrim.test("a close-up follows its bone, and takes keys", function()
  local stage = portrait({ closeup_shadow = { bone = "chest", radius = 0.3, near = 1 } }, {
    clip.set({ target = "mira", closeup_shadow = { near = keys({ { 0, 1 }, { 1, 4 } }) } }),
    clip.set({ at = 2, target = "mira", closeup_shadow = { near = 1, bone = "hips", radius = 0.1 } }),
    clip.set({ at = 2.5, target = "mira", position = { 0, 0.4, 0 }, closeup_shadow = { radius = 0.25 } }),
  })
  support.follows(stage, lit_at(80), { { 0.5, 1, 0.05 }, { 1, 0 }, { 2, 0 }, { 2.5, 1, 0.05 } })
end)

scrim.test("a body's map is used where the cascades are coarser", function()
  local stage = scrim.open(function(stage)
    stage:actor("mira", { figure = { hair = "close" }, body_shadow = true })
    stage:light("sun", SUN)
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 1.1, 2 }, look_at = { 0, 1.1, -20 } }) }))
  end)
  local red, green, blue = stage:render({ width = 160, height = 16, view = "shadow_choice" }):pixel(80, 8)
  expect(math.min(red, blue)).at_least(0.5)
  expect(green).at_most(0.01)
end)

scrim.test("a close-up that names no bone or no light says so, at its line", function()
  local function open(closeup)
    return scrim.open(function(stage)
      stage:node("post", {})
      stage:actor("mira", { model = puppet.path, closeup_shadow = closeup })
    end)
  end
  local line = debug.getinfo(open, "S").linedefined + 3
  for closeup, cause in pairs({ [{ bone = "haed" }] = 'no bone "haed"', [{ light = "post" }] = "is not a light" }) do
    local _, message = pcall(function()
      open(closeup):render(MASK)
    end)
    local wanted = ("shadows_test.lua:%d: .*in closeup_shadow, .*%s"):format(line, cause)
    assert(message:find(wanted), message)
  end
end)

scrim.test("a lamp's kept map follows an actor who moves on the spot", function()
  local stage = scrim.open(function(stage)
    stage:prop("wall", { shape = "box", size = { 6, 6, 0.1 }, position = { 0, 1, -1 } })
    stage:actor("mira", { figure = { hair = "close" } })
    stage:light("spot", { type = "spot", position = { 1, 1, 3 }, direction = { -1, 0, -3 }, angle = 60, shadow = true })
    stage:play(scrim.timeline({
      clip.animate({ duration = 2, target = "mira", animation = "walk", loop = true }),
      clip.shot({ position = { 0, 1, 6 }, look_at = { 0, 1, 0 } }),
    }))
  end)
  local function mask(kept)
    return stage:render({ width = 96, height = 54, view = "shadow_mask", features = { shadow_atlas_cache = kept } })
  end
  mask(true)
  mask(true)
  expect(stage:stats().shadow_instances).equal(0)
  stage:seek(0.4)
  expect((select(2, mask(true):difference(mask(false))))).equal(0)
end)

-- The brightest pixel inside a sealed room with walls 2 cm thick, lit from outside.
local function leak(type, limit)
  local stage = scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 } })
    stage:prop("floor", { shape = "box", size = { 30, 0.2, 30 }, position = { 0, -0.1, 0 } })
    stage:prop("roof", { shape = "box", size = { 4.4, 0.02, 4.4 }, position = { 0, 2.5, 0 } })
    for side = -2, 2, 4 do
      stage:prop("x" .. side, { shape = "box", size = { 0.02, 2.5, 4.4 }, position = { side, 1.25, 0 } })
      stage:prop("z" .. side, { shape = "box", size = { 4.4, 2.5, 0.02 }, position = { 0, 1.25, side } })
    end
    stage:light("light", {
      type = type,
      position = { -5, 4, -4 },
      direction = { 5, -4, 4 },
      intensity = type == "sun" and 3 or 100,
      shadow = true,
      shadow_bias_limit = limit,
    })
    stage:play(scrim.timeline({ clip.shot({ position = { 1.5, 1.5, 1.5 }, look_at = { -2, 0.6, -2 }, lens = 18 }) }))
  end)
  local image, brightest = stage:render({ width = 320, height = 180, view = "linear", samples = 1 }), 0
  for index = 0, 320 * 180 - 1 do
    brightest = math.max(brightest, (image:pixel(index % 320, math.floor(index / 320))))
  end
  return brightest
end

scrim.test("light stays out from under a thin wall", function()
  expect(leak("sun")).at_most(0.015)
  expect(leak("point")).at_most(0.015)
  expect(leak("point", 0.002)).at_most(0.001)
end)

scrim.test("the least bias wins over a lower limit", function()
  local sun = { type = "sun", direction = { 0, -1, 0 }, shadow_bias = 1.5, shadow_bias_limit = 0.01 }
  expect(lit_at(40)(under_roof(sun, {}))).at_least(0.999)
end)

scrim.test("a draft's wide blur has no steps", function()
  local spot = { type = "spot", position = { 0, 3, 0 }, direction = { 0, -1, 0 }, angle = 60, shadow = true }
  spot.radius = 0.3
  local image = under_roof(spot, {}):render({ width = 320, height = 16, view = "shadow_mask", quality = "draft" })
  local function lit(x)
    return (select(2, image:pixel(x, 8)))
  end
  local roughness = 0
  for x = 2, 317 do
    roughness = roughness + math.abs(lit(x - 2) - 2 * lit(x) + lit(x + 2))
  end
  expect(lit(319) - lit(0)).at_least(0.99)
  -- With 16 taps it is 2.5.
  expect(roughness).at_most(1.8)
end)
