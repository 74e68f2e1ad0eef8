-- What a stage's lights and presets put in the picture.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, expect, fails = scrim.clip, scrim.expect, support.fails

local SMALL = { width = 64, height = 36, view = "linear" }
local MATTE = { color = { 1, 1, 1 }, roughness = 1, specular = 0 }

-- Two white actors face a white sun, which makes them show 1.
local function portrait(direct)
  return scrim.open(function(stage)
    stage:light("sun", { type = "sun", direction = { 0, 0, -1 }, intensity = math.pi, shadow = false })
    stage:actor("mira", { model = puppet.path, position = { -0.4, 0, 0 } })
    stage:actor("ren", { model = puppet.path, position = { 0.4, 0, -0.3 } })
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 1.3, 3 }, look_at = { 0, 1.3, 0 }, lens = 70 }) }))
    direct(stage)
  end)
end

local function color_of(name)
  return function(stage)
    local x, y = stage:camera():project({ name, { 0, 1.35, 0.1 } })
    return scrim.vec3({ unpack({ stage:render(SMALL):pixel(x * SMALL.width, y * SMALL.height) }, 1, 3) })
  end
end

scrim.test("a preset changes only what it gives, and clips lie over the stack", function()
  local stage = portrait(function(stage)
    stage:play(scrim.timeline({ clip.lighting({ at = 1, duration = 2, preset = { key = { color = { 0, 0, 1 } } } }) }))
    stage:wait(2)
    stage:push_lighting({ key = { color = { 1, 0, 0 }, intensity = 2 * math.pi } })
    stage:wait(2)
    stage:pop_lighting({ blend = 2 })
  end)
  support.follows(stage, color_of("mira"), {
    { 0, { 1, 1, 1 }, 0.02 },
    { 1, { 0, 0, 1 }, 0.02 },
    { 2, { 0, 0, 2 }, 0.04 },
    { 3, { 2, 0, 0 }, 0.04 },
    { 5, { 1.5, 0.75, 0.75 }, 0.04 },
    { 6, { 1, 1, 1 }, 0.02 },
  })
end)

scrim.test("a preset with a target lights that actor alone, and a rim adds to the key", function()
  local stage = portrait(function(stage)
    stage:push_lighting({
      rim = { direction = { 0, 0, -1 }, color = { 0, 1, 0 }, intensity = math.pi },
    }, { target = "ren" })
  end)
  expect(color_of("mira")(stage)).near({ 1, 1, 1 }, 0.02)
  expect(color_of("ren")(stage)).near({ 1, 2, 1 }, 0.04)
end)

scrim.test("the built-in presets are warm or cool as their names say", function()
  for name, sign in pairs({ sunset = 1, candle = 1, rembrandt = 1, moonlight = -1, noir = 0, studio = 0 }) do
    local color = color_of("mira")(portrait(function(stage)
      stage:push_lighting(name)
    end))
    local warmth = (color.x - color.z) / color.x
    expect(sign == 0 and 0.12 - math.abs(warmth) or warmth * sign).at_least(0.09)
  end
end)

scrim.test("with no sun, a key still lights the actors and nothing else", function()
  local stage = scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 } })
    stage:actor("mira", { model = puppet.path, position = { -0.4, 0, 0 } })
    stage:prop("ren", { model = puppet.path, position = { 0.4, 0, 0 } })
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 1.3, 3 }, look_at = { 0, 1.3, 0 }, lens = 70 }) }))
    stage:push_lighting({ key = { color = { 1, 0, 0 }, intensity = math.pi } })
  end)
  expect(color_of("mira")(stage)).near({ 0.7, 0, 0 }, 0.03)
  expect(color_of("ren")(stage)).near({ 0, 0, 0 }, 0)
end)

scrim.test("the cloth view marks bones, pins, links, colliders, contacts and wind where they are", function()
  local stage = scrim.open(function(stage)
    stage:cloth("it", { strands = support.sheet(2, 5, 0.25), links = "sheet" })
    stage:collider("ball", { shape = "sphere", radius = 0.3, position = { 0.25, -1, -0.304 } })
    stage:play(scrim.timeline({
      clip.shot({ position = { 0, -0.5, 20 }, look_at = { 0, -0.5, 0 }, lens = 400 }),
      clip.wind({ direction = { -1, 0, 0 }, speed = 6 }),
    }))
  end)
  local image = support.at(stage, 1):render({ width = 720, height = 720, view = "cloth" })
  -- The brightest of the pixels around a point.
  local function mark(point)
    local x, y = stage:camera():project(point, 1)
    local best = scrim.vec3(0, 0, 0)
    for index = 0, 8 do
      local r, g, b = image:pixel(x * 720 + index % 3 - 1, y * 720 + math.floor(index / 3) - 1)
      best = scrim.vec3(r, g, b):length() > best:length() and scrim.vec3(r, g, b) or best
    end
    return best:normalized()
  end
  for _, case in ipairs({
    { { 0, -0.4, 0 }, { 1, 0.85, 0.2 } },
    { { 0.25, 0, 0 }, { 1, 0.15, 0.1 } },
    { { 0.12, -0.25, 0 }, { 0.25, 0.6, 1 } },
    { { 0.55, -1, -0.304 }, { 0.3, 0.9, 0.4 } },
    { { 0.25, -1, 0 }, { 1, 0.2, 1 } },
    { { -0.25, -1, 0 }, { 1, 1, 1 } },
  }) do
    expect(mark(case[1])).near(scrim.vec3(case[2]):normalized(), 0.25)
  end
  local x, y = stage:camera():project({ -0.25, -1, 0 }, 1)
  expect((image:pixel(x * 720, y * 720))).at_least(0.5)
end)

scrim.test("the studio lights a stage until it sets a light or an environment", function()
  local stage = scrim.open(function(stage)
    stage:prop("ball", { shape = "sphere", material = MATTE })
    stage:wait(1)
    stage:light("unseen", { visible = false })
    stage:wait(1)
    stage:set({ environment = { 0.25, 0.25, 0.25 } })
  end)
  expect((stage:render(SMALL):pixel(32, 18))).at_least(0.4)
  expect((support.at(stage, 1):render(SMALL):mean())).equal(0)
  expect((support.at(stage, 2):render(SMALL):mean())).near(0.25, 0.01)
end)

scrim.test("an actor in the studio casts a shadow on the backdrop, and a prop alone does not", function()
  local function floor_behind(kind)
    local stage = scrim.open(function(stage)
      if kind then
        stage[kind](stage, "it", { model = puppet.path })
      end
      stage:play(scrim.timeline({ clip.shot({ position = { 3, 2, 0 }, look_at = { 0.75, 0, -1.46 }, lens = 100 }) }))
    end)
    return (stage:render(SMALL):pixel(32, 18))
  end
  expect(floor_behind("prop")).equal(floor_behind())
  expect(floor_behind("actor") / floor_behind()).near(0.8, 0.1)
end)

scrim.test("a lamp moves with its parent, and falls off with the square of its distance", function()
  local stage = scrim.open(function(stage)
    stage:prop("floor", { shape = "plane", material = MATTE })
    local arm = stage:node("arm", { position = { 0, 1, 0 } })
    stage:light("lamp", { parent = arm, intensity = math.pi })
    stage:play(scrim.timeline({
      clip.shot({ position = { 0, 2, 2 }, look_at = { 0, 0, 0 }, lens = 200 }),
      clip.set({ at = 1, target = arm, position = { 0, 2, 0 } }),
    }))
  end)
  support.follows(stage, function()
    return (stage:render(SMALL):pixel(32, 18))
  end, { { 0, 1, 0.02 }, { 1, 0.25, 0.01 } })
end)

scrim.test("render takes a size, and stats count what it drew", function()
  local stage = portrait(function(stage)
    stage:prop("behind", { shape = "box", position = { 0, 0, 9 } })
  end)
  expect({ stage:render({ width = 32 }):size() }).equal({ 32, 18 })
  expect(stage:stats().instances).equal(2)
  stage:render({ height = 18, features = { culling = false } })
  expect(stage:stats().instances).equal(3)
  fails(function() stage:render({ view = "liner" }) end, 'did you mean "linear"')
  fails(function() stage:render({ width = 0 }) end, "width")
  fails(function() stage:render({ width = 8, samples = 3 }) end, "1, 2, 4")
  fails(function() scrim.open(function(s) s:pop_lighting() end) end, "stack empty")
  fails(function() scrim.open(function(s) s:push_lighting() end) end, '"preset" is missing')
  fails(function() scrim.open(function(s) s:push_lighting("candle", { target = s:node("a") }) end) end, "an actor")
end)
