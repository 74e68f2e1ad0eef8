-- Emitters, measured on pictures of glowing particles against black.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect = scrim.clip, scrim.keys, scrim.expect

-- At z = 0 the picture runs from -3.6 to 3.6 m each way.
local SIDE, HALF = 72, 3.6
local SHOT = { position = { 0, 0, 100 }, look_at = { 0, 0, 0 }, lens = 500 }

local function glowing(fields)
  local all = { shading = "glow", size = 0.5, gravity = { 0, 0, 0 }, life = 20 }
  for name, value in pairs(fields) do
    all[name] = value
  end
  return all
end

local function open(fields, clips, prepare)
  return scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 } })
    if prepare then
      prepare(stage)
    end
    stage:emitter("e", glowing(fields))
    stage:play(scrim.timeline({ duration = 30, clip.shot(SHOT), unpack(clips or {}) }))
  end)
end

local function picture(stage, seconds)
  return support.at(stage, seconds):render({ width = SIDE, height = SIDE, view = "linear", samples = 1 })
end

-- How many whole particles its light is worth, their mean place, and their deviation along X and Y.
local function measure(stage, seconds)
  local image = picture(stage, seconds)
  local sum, x, y, xx, yy = 0, 0, 0, 0, 0
  for row = 0, SIDE - 1 do
    for column = 0, SIDE - 1 do
      local light = image:pixel(column, row)
      local across, up = (2 * column + 1) / SIDE * HALF - HALF, HALF - (2 * row + 1) / SIDE * HALF
      sum, x, y = sum + light, x + light * across, y + light * up
      xx, yy = xx + light * across ^ 2, yy + light * up ^ 2
    end
  end
  x, y = x / sum, y / sum
  local count = sum * (2 * HALF / SIDE) ^ 2 / (math.pi * 0.25 ^ 2 / 3)
  return { count = count, x = x, y = y, wide = math.sqrt(xx / sum - x * x), tall = math.sqrt(yy / sum - y * y) }
end

scrim.test("a particle flies in a parabola, along its emitter's axes and under the stage's gravity", function()
  local stage = scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 }, gravity = { 0, -4, 0 } })
    stage:emitter("e", { shading = "glow", size = 0.5, life = 9, burst = 1, velocity = { 3, -2, 0 },
      rotation = { 0, 0, 90 } })
    stage:play(scrim.timeline({ clip.shot(SHOT) }))
  end)
  for _, time in ipairs({ 1.5, 0.5, 0 }) do
    local seen = measure(stage, time)
    expect(seen.count).near(1, 0.03)
    expect(seen.x).near(2 * time, 0.01)
    expect(seen.y).near(3 * time - 2 * time ^ 2, 0.01)
  end
end)

scrim.test("drag and wind agree with small steps", function()
  local x, y, vx, vy = 0, 0, -4, 3
  for _ = 1, 20000 do
    x, y, vx, vy = x + vx * 1e-4, y + vy * 1e-4, vx + 2 * (2 - vx) * 1e-4, vy + (-3 - 2 * vy) * 1e-4
  end
  local fields = { burst = 1, velocity = { -4, 3, 0 }, drag = 2, wind = { 2, 0, 0 }, gravity = { 0, -3, 0 } }
  local seen = measure(open(fields), 2)
  expect(seen.x).near(x, 0.01)
  expect(seen.y).near(y, 0.01)
end)

scrim.test("the count is the integral of a keyed rate", function()
  local stage = open({ extent = 5 }, { clip.set({ target = "e", rate = keys({ { 0, 0 }, { 2, 40 }, { 6, 0 } }) }) })
  expect(measure(stage, 2).count).near(40, 1.5)
  expect(measure(stage, 8).count).near(120, 2)
end)

scrim.test("particles fade and die, and a warm-up fills the first frame", function()
  -- The last 0.3 of a life counts for half.
  local stage = open({ rate = 200, life = 1, extent = 5, warm_up = 1 })
  expect(measure(stage, 0).count).near(170, 5)
  expect(measure(stage, 25).count).near(170, 5)
end)

scrim.test("a burst fires each time that it rises", function()
  local stage = open({ rate = 0, extent = 5 }, {
    clip.set({ at = 1, duration = 0.5, target = "e", burst = 10 }),
    clip.set({ at = 2, duration = 0.5, target = "e", burst = 5 }),
  })
  support.follows(stage, function() return measure(stage, stage:time()).count end,
    { { 0.9, 0 }, { 1, 10, 0.3 }, { 1.9, 10, 0.3 }, { 3, 15, 0.3 } })
end)

scrim.test("spread, extent, variation and turbulence scatter as far as theory says", function()
  local function deviation(fields, seconds)
    fields.burst, fields.alpha = 3000, 0.01
    -- Less that of one particle's own light.
    return math.sqrt(measure(open(fields), seconds).wide ^ 2 - 0.25 ^ 2 / 8)
  end
  expect(deviation({ velocity = { 0, 3, 0 }, spread = 360 }, 1)).near(3 / math.sqrt(3), 0.06)
  expect(deviation({ extent = { 6, 0, 0 } }, 0)).near(6 / math.sqrt(12), 0.06)
  expect(deviation({ turbulence = 4 }, 0.1)).near(0.4 / math.sqrt(2), 0.02)
  -- Sizes vary too, but apart from speeds.
  expect(measure(open({ burst = 3000, alpha = 0.01, velocity = { 3, 0, 0 }, variation = 0.5 }), 1).x).near(2.25, 0.04)
end)

scrim.test("size and colour change over a life", function()
  local fields = { burst = 1, life = 2, end_size = 1.5, color = { 1, 0, 0 }, end_color = { 0, 0, 1 }, intensity = 4 }
  local stage = open(fields)
  local red, _, blue = picture(stage, 0.5):mean()
  expect(red / blue).near(3, 0.02)
  expect(measure(stage, 1).count).near(4 * 0.5 * 2 ^ 2, 0.1)
end)

scrim.test("particles stay where they were born, or take the emitter's velocity, but none lie along a jump", function()
  local path = clip.set({ target = "e", position = keys({ { 0, { -3, 0, 0 } }, { 2, { 3, 0, 0 } } }) })
  local left = measure(open({ rate = 300, alpha = 0.1 }, { path }), 2)
  expect(left.x).near(0, 0.03)
  expect(left.wide).near(6 / math.sqrt(12), 0.03)
  local carried = measure(open({ rate = 300, alpha = 0.1, inherit = 1 }, { path }), 2)
  expect(carried.x).near(3, 0.02)
  local jump = clip.set({ at = 0.1, target = "e", position = { 3, 0, 0 } })
  expect((picture(open({ rate = 6000, position = { -3, 0, 0 } }, { jump }), 0.2):pixel(SIDE / 2, SIDE / 2))).equal(0)
end)

scrim.test("slow motion slows births and flight alike", function()
  local slow = clip.set({ target = "stage", time_scale = 0.25 })
  local seen = measure(open({ rate = 100, velocity = { 2, 0, 0 } }, { slow }), 4)
  expect(seen.count).near(100, 3)
  expect(seen.x).near(1, 0.04)
end)

scrim.test("a hidden emitter shows nothing and bears nothing", function()
  local stage = open({ rate = 50, extent = 5 }, { clip.set({ at = 1, duration = 2, target = "e", visible = false }) })
  expect(measure(stage, 2).count).equal(0)
  expect(measure(stage, 4).count).near(100, 3)
end)

scrim.test("a seek shows what playback does, on a moving bone with a keyed rate", function()
  local function waving(seed)
    return open({ parent = "mira/right_hand", velocity = { 0, 1, 0 }, spread = 90, life = 1.5, seed = seed }, {
      clip.animate({ target = "mira", animation = "wave", loop = true }),
      clip.set({ target = "e", rate = keys({ { 0, 5 }, { 3, 80 } }) }),
    }, function(stage) stage:actor("mira", { model = puppet.path }) end)
  end
  local played, scrubbed = waving(0), waving(0)
  for tenth = 0, 19 do
    picture(played, tenth / 10)
  end
  picture(scrubbed, 9)
  local sought = picture(waving(0), 2)
  expect(select(2, sought:difference(picture(played, 2)))).equal(0)
  expect(select(2, sought:difference(picture(scrubbed, 2)))).equal(0)
  expect(select(2, sought:difference(picture(waving(1), 2)))).at_least(0.3)
end)

scrim.test("too many particles, and too long a life, are refused", function()
  local drawn, message = pcall(picture, open({ rate = 60000 }), 2)
  expect(drawn).equal(false)
  expect(message:match('emitter_test.lua:%d+: emitter "e": .*over (%d+) particles')).equal("65536")
  scrim.open(function(stage)
    support.fails(function() stage:emitter("e", { life = 21 }) end, "life", "to 20")
    support.fails(function() stage:emitter("e", { shading = "glowing" }) end, '"glow"')
  end)
end)
