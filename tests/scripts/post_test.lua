-- Post effects as an author sets, keys and reloads them.
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect = scrim.clip, scrim.keys, scrim.expect

local SMALL = { width = 32, height = 32 }

-- A table that gives one grey for every colour.
local function flat(name, grey)
  return support.write(name, "LUT_3D_SIZE 2\n" .. (("%g "):rep(3):format(grey, grey, grey) .. "\n"):rep(8))
end

local function red(stage)
  return (stage:render(SMALL):mean())
end

-- An empty stage that the screen shows as 0.5.
local function plain(clips)
  return scrim.open(function(stage)
    stage:set({ environment = { 0.214, 0.214, 0.214 }, tone_map = "none" })
    stage:play(scrim.timeline(clips))
  end)
end

scrim.test("every number of the post effects takes keys, and changes the picture", function()
  local changes = {
    ambient_occlusion = { 1, 0 },
    ambient_occlusion_radius = { 1, 0.01 },
    bloom = { 0.5, 0 },
    bloom_radius = { 0.5, 0.05 },
    exposure = { 0, 1 },
    vignette = { 0.1, 0.9 },
    temperature = { 0.1, 1 },
    tint = { 0, 1 },
    contrast = { 1, 2 },
    saturation = { 1, 0 },
    lift = { 0.01, { 0.2, 0, 0 } },
    gamma = { 1, 2 },
    gain = { 1, 0.5 },
    lut_amount = { 0.1, 1 },
    letterbox = { 0.5, 1 },
    letterbox_aspect = { 2, 4 },
  }
  local start, clips = { lut = flat("dark.cube", 0.2), environment = { 0.5, 0.5, 0.5 } }, {}
  for name, values in pairs(changes) do
    local fields = { at = #clips + 1, duration = 1, target = "stage" }
    start[name], fields[name] = values[1], keys({ { 0, values[1] }, { 0.5, values[2] } })
    clips[#clips + 1], changes[name] = clip.set(fields), fields.at
  end
  local stage = scrim.open(function(stage)
    stage:set(start)
    stage:prop("floor", { shape = "box", size = { 9, 1, 9 }, position = { 0, -1, 0 } })
    stage:prop("ball", { shape = "sphere", radius = 0.5, material = { color = "#ff8040" } })
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 1, 3 }, look_at = "ball" }) }))
    stage:play(scrim.timeline(clips))
  end)
  local first = stage:render(SMALL)
  for name, at in pairs(changes) do
    local _, before = first:difference(support.at(stage, at):render(SMALL))
    local _, after = first:difference(support.at(stage, at + 0.5):render(SMALL))
    assert(before == 0 and after > 0.01, ("%s changes it by %g, then by %g"):format(name, before, after))
  end
end)

scrim.test("a clip's blend fades a table in, and across to another", function()
  local stage = plain({
    clip.set({ at = 1, target = "stage", lut = flat("low.cube", 0.1), blend = 1 }),
    clip.set({ at = 3, duration = 3, target = "stage", lut = flat("high.cube", 0.9), blend = 1 }),
    clip.set({ at = 7, target = "stage", lut_amount = 0.25 }),
  })
  local cases = { { 0, 0.5 }, { 1.5, 0.3 }, { 2.5, 0.1 }, { 3.5, 0.5 }, { 4.5, 0.9 }, { 6.5, 0.1 }, { 7, 0.4 } }
  for _, case in ipairs(cases) do
    case[3] = 0.01
  end
  support.follows(stage, red, cases)
end)

scrim.test("a preset carries post effects and a table, and blends them", function()
  local stage = plain({
    clip.lighting({ at = 1, duration = 3, blend = 1, preset = { post = { lut = flat("high.cube", 0.9) } } }),
    clip.lighting({ at = 5, blend = 1, preset = { post = { gain = 0.2 } } }),
  })
  support.follows(stage, red, { { 0, 0.5, 0.01 }, { 1.5, 0.7, 0.01 }, { 2.5, 0.9, 0.01 }, { 5.5, 0.3, 0.01 } })
end)

scrim.test("a reload takes up an edited table, and keeps the last good one over a broken one", function()
  flat("edited.cube", 0.2)
  local stage = scrim.open(support.write("graded.lua", 'return function(stage) stage:set({ lut = "edited.cube" }) end'))
  expect(red(stage)).near(0.2, 0.002)
  flat("edited.cube", 0.75)
  assert(stage:reload())
  expect(red(stage)).near(0.75, 0.002)
  support.write("edited.cube", "LUT_3D_SIZE 2\n0 0 0\n")
  local _, message = stage:reload()
  assert(message:find("edited.cube:2:", 1, true), message)
  expect(red(stage)).near(0.75, 0.002)
end)
