-- What a shot does over time: blends, damping, focus and shake.
local scrim = require("scrim")
local support = require("support")
local at, clip, expect, fails, keys = support.at, scrim.clip, scrim.expect, support.fails, scrim.keys
local playing, vec3 = support.playing, scrim.vec3

local ORIGIN = { 0, 0, 0 }

local function field(name)
  return function(stage) return stage:camera():get(name) end
end
local position, aim, focus = field("position"), field("look_at"), field("focus")

-- A list of what `read` gives on each tick from one time to another.
local function record(stage, from, to, read)
  local values = {}
  for tick = from * 60, to * 60 do
    values[#values + 1] = read(at(stage, tick / 60))
  end
  return values
end

local function off_centre(stage, point)
  local x, y = stage:camera():project(point)
  return math.abs(x - 0.5) + math.abs(y - 0.5)
end

local function glide(target, from, to, seconds)
  return clip.set({ target = target, position = keys({ { 0, from }, { seconds, to } }) })
end

-- Blends

scrim.test("a blend to the reverse shot arcs round its subject, level, and eases in and out", function()
  local stage = playing({ her = {} }, {
    clip.shot({ position = { 0, 1, 3 }, look_at = "her" }),
    clip.shot({ at = 1, blend = 2, position = { 0, 1, -3 }, look_at = "her" }),
  })
  local path = record(stage, 1, 3, function()
    expect(off_centre(stage, "her")).at_most(1e-5)
    expect(position(stage):length()).near(math.sqrt(10), 1e-5)
    expect((stage:camera():rotation() * vec3(1, 0, 0)).y).near(0, 1e-6)
    return position(stage)
  end)
  local fastest = (path[61] - path[60]):length()
  expect(fastest).near(1.5 * math.pi * 3 / 120, 1e-3)
  expect((path[2] - path[1]):length() + (path[121] - path[120]):length()).at_most(fastest / 20)
end)

scrim.test("a blend pans a camera that stays, and tracks one that keeps its heading", function()
  local stage = playing({}, {
    clip.shot({ position = { 1, 2, 3 }, look_at = { 1, 2, 0 } }),
    clip.shot({ at = 1, blend = 1, position = { 1, 2, 3 }, look_at = { 4, 2, 3 } }),
    clip.shot({ at = 2, blend = 1, position = { 1, 2, 7 }, look_at = { 4, 2, 7 } }),
  })
  support.follows(stage, position, { { 1.3, { 1, 2, 3 } }, { 2.5, { 1, 2, 5 } } })
  support.follows(stage, aim, { { 1.5, { 1 + 3 / 2 ^ 0.5, 2, 3 - 3 / 2 ^ 0.5 } }, { 2.5, { 4, 2, 5 } } })
end)

scrim.test("a blend keeps to its side when the subject crosses the line between the cameras", function()
  local clips = {
    glide("her", { -1, 0, 0 }, { 1, 0, 0 }, 4),
    clip.shot({ position = { 0, 0, 4 }, look_at = "her" }),
    clip.shot({ at = 1, blend = 2, position = { 0, 0, -4 }, look_at = "her" }),
  }
  local path = record(playing({ her = {} }, clips), 1, 3, position)
  for index = 2, #path do
    expect((path[index] - path[index - 1]):length()).at_most(0.2)
  end
  expect(position(at(playing({ her = {} }, clips), 2.5))).equal(path[91])
end)

scrim.test("the lens, roll and aperture blend, and can be read", function()
  local stage = playing({ crane = {} }, {
    clip.shot({ position = { 0, 0, 4 }, look_at = ORIGIN, lens = 30 }),
    clip.shot({ at = 1, blend = 1, parent = "crane", position = { 0, 0, 4 }, lens = 90, roll = 360, aperture = 2.8 }),
  })
  local function read()
    local camera = stage:camera()
    return { camera:get("lens"), camera:get("roll"), camera:get("aperture") or 0, #(camera:get("parent") or "") }
  end
  support.follows(stage, read, { { 0, { 30, 0, 0, 0 } }, { 1.5, { 60, 180, 5.6, 5 } }, { 2, { 90, 360, 2.8, 5 } } })
  expect(at(stage, 1.5):camera():rotation() * vec3(0, 1, 0)).near({ 0, -1, 0 }, 1e-5)
end)

-- Damping

local function follow(damping, extra)
  return { clip.shot({ position = { "her", { 0, 1, 4 } }, look_at = "her", damping = damping }), unpack(extra) }
end

scrim.test("a damped camera trails a steady mover by its damping, whole ticks or not", function()
  for _, damping in ipairs({ 0.001, 0.02, 0.31, 5 }) do
    local stage = at(playing({ her = {} }, follow(damping, { glide("her", ORIGIN, { 200, 0, 0 }, 100) })), 30)
    expect(position(stage)).near({ 2 * (30 - damping), 1, 4 }, 1e-4)
    expect(aim(stage)).near({ 2 * (30 - damping), 0, 0 }, 1e-4)
  end
end)

scrim.test("after a step it moves much as a critically damped spring, never overshoots, and comes to rest", function()
  local stage = playing({ her = {} }, follow(0.5, { clip.set({ at = 1, target = "her", position = { 0.8, 0, 0 } }) }))
  local path = record(stage, 1, 3.5, position)
  for index = 2, #path do
    local rate = 2 / 0.5 * (index - 0.5) / 60
    expect(path[index].x / 0.8).near(1 - (1 + rate) * math.exp(-rate), 0.07)
    expect(path[index].x).at_least(path[index - 1].x)
  end
  expect(path[#path].x).equal(0.8)
end)

scrim.test("it starts settled at a cut", function()
  local stage = playing({ her = {} }, {
    glide("her", ORIGIN, { 20, 0, 0 }, 10),
    clip.shot({ position = { 0, 9, 9 }, look_at = ORIGIN, damping = 1 }),
    clip.shot({ at = 3, position = { "her", { 0, 1, 4 } }, look_at = "her", damping = 1 }),
  })
  expect(position(at(stage, 3))).near({ 6, 1, 4 }, 1e-6)
end)

scrim.test("it does not chase a teleport, guessed or declared, or a jump of its timeline", function()
  for _, case in ipairs({ { 30, nil, 30 }, { 0.3, true, 0.3 }, { 30, false, 0 }, { 0.3, nil, 0 } }) do
    local jump = clip.set({ at = 1, target = "her", position = { case[1], 0, 0 }, teleport = case[2] })
    expect(position(at(playing({ her = {} }, follow(1, { jump })), 1)).x).near(case[3], 0.01)
  end
  local stage = scrim.open(function(stage)
    stage:node("her")
    local playback = stage:play(scrim.timeline(follow(1, { glide("her", ORIGIN, { 1, 0, 0 }, 10) })))
    stage:wait(1)
    playback:jump(6)
  end)
  expect(position(at(stage, 1)).x).near(0.6, 1e-6)
end)

scrim.test("a camera that rides on its parent trails its turns too", function()
  local stage = playing({ head = {} }, {
    clip.set({ target = "head", rotation = keys({ { 0, ORIGIN }, { 10, { 0, 1800, 0 } } }) }),
    clip.shot({ parent = "head", damping = 1 }),
  })
  expect(at(stage, 5.5):camera():rotation() * vec3(0, 0, 1)).near({ 1, 0, 0 }, 1e-3)
end)

scrim.test("a damped camera solves no cloth, even late in a long shot", function()
  local stage = scrim.open(function(stage)
    stage:actor("her", { model = require("puppet").path }):cloth("arm", { roots = { "left_hand" } })
    stage:play(scrim.timeline({
      glide("her", ORIGIN, { 600, 0, 0 }, 600),
      clip.shot({ position = { "her/head", { 0, 0, 4 } }, look_at = "her/head", focus = 4, damping = 0.5 }),
    }))
  end)
  expect(position(at(stage, 590)).x).near(589.5, 1e-3)
  expect(stage:stats().cloth_ticks).equal(0)
end)

-- Focus

scrim.test("the focus is the depth of look_at, of a point, or a number, and never lags", function()
  local stage = playing({ her = {}, him = { position = { 3, 0, 2 } } }, {
    glide("her", ORIGIN, { 0, 0, -8 }, 8),
    clip.shot({ position = { 0, 0, 6 }, look_at = "her", damping = 1 }),
    clip.shot({ at = 2, position = { 0, 0, 6 }, look_at = "her", focus = "him" }),
    clip.shot({ at = 3, position = { 0, 0, 6 }, look_at = "her", focus = { "her", { 0, 0, 1 } } }),
    clip.shot({ at = 4, position = { 0, 0, 6 }, look_at = "her", focus = { 5, 5, 1 } }),
    clip.shot({ at = 5, position = { 0, 0, 6 }, look_at = "her", focus = 2.5 }),
  })
  support.follows(stage, focus, { { 1.5, 7.5 }, { 2, 4 }, { 3.5, 8.5 }, { 4, 5 }, { 5, 2.5 } })
end)

scrim.test("keys pull the focus between things that move, and numbers", function()
  local pull = keys({ { 1, "her" }, { 3, "him" }, { 4, 1 } })
  local stage = playing({ her = {}, him = { position = { 1, 0, 4 } } }, {
    glide("her", ORIGIN, { 0, 0, -8 }, 8),
    clip.shot({ position = { 0, 0, 6 }, look_at = ORIGIN, focus = pull }),
  })
  support.follows(stage, focus, { { 0.5, 6.5 }, { 2, 5 }, { 3, 2 }, { 3.5, 1.5 }, { 9, 1 } })
end)

scrim.test("a blend changes the blur evenly, and keeps sharp a point that both shots hold", function()
  local stage = playing({ him = { position = { 1, 0, 1 } } }, {
    clip.shot({ position = { 0, 0, 6 }, look_at = ORIGIN, focus = 2 }),
    clip.shot({ at = 1, blend = 1, position = { 0, 0, 3 }, look_at = ORIGIN, focus = 6 }),
    clip.shot({ at = 3, position = { 0, 0, 6 }, look_at = ORIGIN, focus = "him" }),
    clip.shot({ at = 4, blend = 1, position = { 6, 0, 0 }, look_at = ORIGIN, focus = "him" }),
  })
  support.follows(stage, focus, { { 1.5, 4.5 / ((6 / 2 + 3 / 6) / 2) }, { 4.5, 6 - math.sqrt(2) } })
end)

scrim.test("a wrong focus, damping or shake is refused", function()
  fails(function() clip.shot({ focus = 0 }) end, "focus must be metres above 0")
  fails(function() clip.shot({ focus = keys({ { 0, 1 }, { 1, -2 } }) }) end, "at key 2")
  fails(function() playing({ him = {} }, { clip.shot({ focus = keys({ { 0, 1 }, { 1, "hin" } }) }) }) end, '"him"?')
  fails(function() clip.shot({ damping = 6 }) end, "from 0 to 5 s")
  fails(function() clip.shake({ frequency = 50 }) end, "from 0 to 30 Hz")
end)

scrim.test("a shot is recast, and set in its origin's space, tilt and all", function()
  local nodes = { ren = { position = { 0, 5, 1 } }, mira = { position = { 0, 5, -1 } } }
  nodes.deck = { position = { 0, 5, 0 }, rotation = { 0, 0, 90 } }
  local pull = keys({ { 0, "he" }, { 1, "she" }, { 2, { 0, 0, 3 } } })
  local stage = playing(nodes, {
    clip.shot({ position = { 0, 0, 4 }, look_at = "he", focus = pull, damping = 0.2 }),
  }, { cast = { he = "ren", she = "mira" }, origin = "deck" })
  support.follows(stage, focus, { { 0, 3 }, { 1, 5 }, { 2, 1 } })
  expect(position(stage)).near({ 0, 5, 4 }, 1e-6)
  expect(stage:camera():rotation() * vec3(0, 1, 0)).near({ -1, 0, 0 }, 1e-6)
end)

-- Shake

local function shaken(...)
  return playing({}, { clip.shot({ position = { 0, 0, 4 }, look_at = ORIGIN }), ... })
end

local function pan(stage)
  return math.deg(math.asin((stage:camera():rotation() * vec3(0, 0, 1)).x))
end

-- The share of the power that lies between two frequencies, by a Fourier transform under a Hann window.
local function power_within(values, low, high)
  local inside, all = 0, 0
  for bin = 0, #values / 2 do
    local real, imaginary = 0, 0
    for index, value in ipairs(values) do
      local weighted, angle = value * math.sin(math.pi * index / #values) ^ 2, 2 * math.pi * bin * index / #values
      real, imaginary = real + weighted * math.cos(angle), imaginary + weighted * math.sin(angle)
    end
    local hertz, power = bin * 60 / #values, real ^ 2 + imaginary ^ 2
    inside, all = inside + (hertz >= low and hertz <= high and power or 0), all + power
  end
  return inside / all
end

scrim.test("a shake keeps within its amplitude and its band, and never aliases to a slow wobble", function()
  for _, frequency in ipairs({ 1.5, 8, 25 }) do
    local stage = shaken(clip.shake({ amplitude = 2, frequency = frequency }))
    local angles = record(stage, 0, 8, pan)
    local most = math.max(math.max(unpack(angles)), -math.min(unpack(angles)))
    expect(most).near(1.55, 0.45)
    expect(power_within(angles, frequency / 2 - 0.25, frequency * 2.5 + 0.25)).at_least(0.999)
    expect({ position(stage), focus(stage) }).equal({ vec3(0, 0, 4), 4 })
  end
end)

scrim.test("shakes start from rest at their clip's start, add up, and differ by seed", function()
  local function shake(start, seed)
    return clip.shake({ at = start, duration = 2, amplitude = 0.5, frequency = 3, seed = seed })
  end
  local first, other = record(shaken(shake(0, 1)), 0, 2, pan), record(shaken(shake(0, 2)), 0, 2, pan)
  expect({ first[1], first[121] }).equal({ 0, 0 })
  expect(record(shaken(shake(5, 1)), 5, 7, pan)).equal(first)
  local apart = 0
  for index, both in ipairs(record(shaken(shake(0, 1), shake(0, 2)), 0, 2, pan)) do
    expect(both).near(first[index] + other[index], 1e-3)
    apart = math.max(apart, math.abs(first[index] - other[index]))
  end
  expect(apart).at_least(0.2)
end)

scrim.test("a keyed frequency is the rate at that moment, however late", function()
  local quickening = shaken(clip.shake({ frequency = keys({ { 100, 1 }, { 102, 2 } }) }))
  local steady = shaken(clip.shake({ frequency = 1 }))
  for _, case in ipairs({ { 101, 101.25 }, { 102, 103 }, { 105, 109 } }) do
    expect(pan(at(quickening, case[1]))).near(pan(at(steady, case[2])), 1e-5)
  end
end)

-- Seeking

local function random_shots(random)
  local function vector()
    return { random(-40, 40) / 10, random(-40, 40) / 10, random(-40, 40) / 10 }
  end
  local function point()
    return ({ vector(), "a", { "b", vector() }, keys({ { 0, vector() }, { 2, vector(), "smooth" } }) })[random(1, 4)]
  end
  local clips = { glide("a", vector(), vector(), 4), clip.set({ at = 2, target = "b", position = vector() }) }
  for _ = 1, 8 do
    local start = random(0, 180) / 60
    clips[#clips + 1] = clip.shot({
      at = start,
      duration = random(30, 200) / 60,
      blend = random(0, 3) * 0.6,
      parent = ({ "a" })[random(1, 4)],
      position = point(),
      look_at = random(1, 5) > 1 and point() or nil,
      focus = ({ 2, point() })[random(1, 3)],
      damping = ({ 0, 0.1, 0.7, keys({ { 0, 0 }, { 1, 2 } }) })[random(1, 4)],
    })
    clips[#clips + 1] = clip.shake({ at = start, duration = 1, blend = 0.2, frequency = random(1, 20) })
  end
  return scrim.timeline({ clip.timeline({ timeline = scrim.timeline(clips), speed = random(2, 6) / 4 }) })
end

scrim.test("every seek gives the camera of straight playback, whether or not the script reads it", function()
  for seed = 1, 8 do
    local random = support.random(seed)
    local timeline = random_shots(random)
    local function open(reads)
      return scrim.open(function(stage)
        stage:node("a")
        local b = stage:node("b")
        local playback = stage:play(timeline)
        for tick = 1, 240 do
          local _ = reads and stage:camera():position()
          b:set({ rotation = { 0, tick, 0 } })
          local call = ({ [70] = playback.pause, [90] = playback.resume, [150] = playback.jump })[tick]
          local _ = call and call(playback, tick == 150 and seed % 4 or nil)
          stage:wait()
        end
      end, { history = not reads })
    end
    local hashes, sought = record(open(true), 0, 5, function(stage) return stage:hash() end), open(false)
    for _ = 1, 60 do
      local tick = random(0, 300)
      expect({ seed, tick, at(sought, tick / 60):hash() }).equal({ seed, tick, hashes[tick + 1] })
    end
  end
end)
