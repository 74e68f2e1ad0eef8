-- Presets' lamps, probes and post effects, their files, and the sky.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, expect, fails, write = scrim.clip, scrim.expect, support.fails, support.write

local SMALL = { width = 64, height = 36, view = "linear", samples = 1 }
local MATTE = { color = { 1, 1, 1 }, roughness = 1, specular = 0 }
local PI = math.pi

-- A Radiance file of one colour: these bytes over 128.
local function panorama(name, r, g, b)
  return write(name, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" .. string.char(r, g, b, 129):rep(8))
end

local function color_at(point, view)
  return function(stage)
    local x, y = stage:camera():project(point)
    local image = stage:render({ width = SMALL.width, height = SMALL.height, samples = 1, view = view or "linear" })
    local r, g, b = image:pixel(x * SMALL.width, y * SMALL.height)
    return scrim.vec3(r, g, b)
  end
end

local MIRA, REN, WALL = { "mira", { 0, 1.35, 0.1 } }, { "ren", { 0, 1.35, 0.1 } }, { 0, 1.3, -1 }

-- Two white actors before a white wall, in an even light.
local function room(light, direct)
  return scrim.open(function(stage)
    stage:set({ environment = { light, light, light }, ambient_occlusion = 0 })
    stage:actor("mira", { model = puppet.path, position = { -0.5, 0, 0 } })
    stage:actor("ren", { model = puppet.path, position = { 0.5, 0, 0 } })
    stage:prop("wall", { shape = "box", size = { 9, 9, 1 }, position = { 0, 1, -1.5 }, material = MATTE })
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 1.3, 3 }, look_at = { 0, 1.3, 0 }, lens = 60 }) }))
    direct(stage)
  end)
end

-- A white floor in the dark, seen from `eye`.
local function floor(eye, direct)
  return scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 } })
    stage:prop("floor", { shape = "plane", material = MATTE })
    stage:play(scrim.timeline({ clip.shot({ position = eye, look_at = { 0, 0, 0 }, lens = 400 }) }))
    direct(stage)
  end)
end

scrim.test("extra lamps light the set, take keys, stay when omitted and go with an empty list", function()
  local stage = floor({ 0, 3, 3 }, function(stage)
    stage:push_lighting({
      extra = {
        { position = { 0, 1, 0 }, color = { 1, 0, 0 }, intensity = scrim.keys({ { 0, PI }, { 2, 3 * PI } }) },
        { type = "spot", position = { 0, 2, 0 }, color = { 0, 1, 0 }, intensity = 4 * PI },
      },
    })
    stage:wait(2)
    stage:push_lighting({ key = { intensity = 0 } })
    stage:wait(1)
    stage:push_lighting({ extra = {} }, { blend = 2 })
    stage:wait(3)
    stage:pop_lighting()
  end)
  support.follows(stage, color_at({ 0, 0, 0 }), {
    { 0, { 1, 1, 0 }, 0.02 },
    { 1, { 2, 1, 0 }, 0.02 },
    { 2.5, { 3, 1, 0 }, 0.02 },
    { 4, { 1.5, 0.5, 0 }, 0.02 },
    { 5, { 0, 0, 0 }, 0 },
    { 6, { 3, 1, 0 }, 0.02 },
  })
end)

scrim.test("a lamp in the shot's space keeps its place as the camera goes round", function()
  for _, eye in ipairs({ { 0, 3, 3 }, { -3, 3, 0 }, { 0, 3, -3 } }) do
    local stage = floor(eye, function(stage)
      -- Only a lamp on the camera's right gets past this wall, which is on its left.
      local left = scrim.vec3(-eye[3], 0, eye[1]) / 3
      stage:prop("wall", { shape = "sphere", radius = 0.3, position = left * 0.5 + scrim.vec3(0, 0.5, 0) })
      stage:push_lighting({
        extra = {
          { type = "spot", space = "shot", position = { 1, 1, 0 }, color = { 1, 0, 0 }, intensity = PI, shadow = true },
          { type = "spot", space = "shot", position = { -1, 1, 0 }, color = { 0, 1, 0 }, shadow = true },
        },
      })
    end)
    expect(color_at({ 0, 0, 0 })(stage)).near({ math.sqrt(0.5) / 2, 0, 0 }, 0.01)
  end
end)

scrim.test("a lamp in an actor's space goes and turns with that actor", function()
  local stage = floor({ 0, 3, 3 }, function(stage)
    stage:actor("ren", { model = puppet.path, position = { 9, 0, 0 } })
    local mira = stage:actor("mira", { model = puppet.path, position = { 2, 0, 0 }, rotation = { 0, -90, 0 } })
    local lamp = { space = "actor", position = { 0, 0, 2 }, intensity = PI }
    stage:push_lighting({ extra = { lamp } }, { target = mira })
    stage:wait(1)
    mira:set({ rotation = { 0, 90, 0 } })
  end)
  local height = stage:find("mira"):bone("head"):position().y
  expect(color_at({ 0, 0, 0 })(stage).x).near(1 / height ^ 2, 0.01)
  expect(color_at({ 0, 0, 0 })(support.at(stage, 1)).x).near(height / (16 + height ^ 2) ^ 1.5, 0.002)
end)

scrim.test("an actor has the lamps that are aimed at it, however many its tile holds, and no other's", function()
  local function pair(color, intensity)
    local lamp = { position = { 0, 1.35, 2 }, color = color, intensity = intensity }
    return { extra = { lamp, lamp } }
  end
  local stage = room(0, function(stage)
    stage:push_lighting(pair({ 0, 0, 1 }, 2))
    stage:wait(1)
    stage:push_lighting(pair({ 1, 0, 0 }, 1), { target = "mira", blend = 2 })
    stage:wait(3)
    stage:push_lighting(pair({ 0, 1, 0 }, 4), { target = "ren" })
  end)
  local miras, rens = color_at(MIRA)(stage).z / 2, color_at(REN)(stage).z / 2
  expect(miras).at_least(0.05)
  support.follows(stage, color_at(MIRA), {
    { 2, { 0.5 * miras, 0, miras }, 0.005 },
    { 3, { miras, 0, 0 }, 0.005 },
    { 4, { miras, 0, 0 }, 0.005 },
  })
  support.follows(stage, color_at(REN), { { 3, { 0, 0, 2 * rens }, 0.005 }, { 4, { 0, 4 * rens, 0 }, 0.005 } })
  expect(color_at(WALL)(support.at(stage, 4)).y).at_least(0.1)
end)

scrim.test("no blend from one built-in preset to another jumps", function()
  local names = { "candle", "rembrandt", "neon", "studio" }
  local stage = room(0.1, function(stage)
    for _, name in ipairs(names) do
      stage:push_lighting(name, { blend = 0.5 })
      stage:wait(0.5)
    end
    stage:pop_lighting({ blend = 0.5 })
    stage:wait(0.5)
  end)
  local before = stage:render(SMALL)
  for _ = 1, #names + 1 do
    local total, largest = 0, 0
    for _ = 1, 15 do
      stage:step(2)
      local image = stage:render(SMALL)
      local change = image:difference(before)
      total, largest, before = total + change, math.max(largest, change), image
    end
    expect(total).at_least(0.01)
    expect(largest / total).at_most(0.25)
  end
end)

scrim.test("an ambient probe lights actors alone, and blends between colours and maps", function()
  local red, green = panorama("red.hdr", 128, 0, 0), panorama("green.hdr", 0, 128, 0)
  local stage = room(0.5, function(stage)
    stage:wait(1)
    stage:push_lighting({ ambient = red, reflection = red }, { blend = 2, target = "mira" })
    stage:wait(2)
    stage:push_lighting({ ambient = green, reflection = green }, { blend = 2, target = "mira" })
    stage:wait(3)
    stage:push_lighting({ ambient = { intensity = 2 }, reflection = { intensity = 2 } })
    stage:wait(1)
    local halves = { sky = { 0, 0, 1 }, ground = { 1, 0, 0 } }
    stage:push_lighting({ ambient = halves, reflection = halves })
  end)
  support.follows(stage, color_at(MIRA), {
    { 0, { 0.5, 0.5, 0.5 }, 0.01 },
    { 2, { 0.75, 0.25, 0.25 }, 0.01 },
    { 4, { 0.5, 0.5, 0 }, 0.01 },
    { 5, { 0, 1, 0 }, 0.01 },
    { 6, { 0, 2, 0 }, 0.02 },
    { 7, { 0.5, 0, 0.5 }, 0.02 },
  })
  support.follows(stage, color_at(REN), { { 4, { 0.5, 0.5, 0.5 }, 0.01 }, { 6, { 1, 1, 1 }, 0.01 } })
  expect(color_at(WALL)(support.at(stage, 7))).near({ 0.5, 0.5, 0.5 }, 0.01)
end)

scrim.test("a rim from behind the head draws its edge and leaves the nose dark", function()
  local function brightest(direction, first_column, last_column)
    local image = scrim.open(function(stage)
      stage:set({ environment = { 0, 0, 0 } })
      local eye = stage:actor("mira", { figure = {} }):bone("left_eye"):position()
      local nose = scrim.vec3(0, eye.y - 0.03, eye.z)
      stage:play(scrim.timeline({ clip.shot({ position = nose + scrim.vec3(0, 0, 1), look_at = nose, lens = 150 }) }))
      stage:push_lighting({ rim = { direction = direction, intensity = 10 } })
    end):render({ width = 120, height = 8, view = "linear", samples = 1 })
    local most = 0
    for column = first_column, last_column do
      most = math.max(most, (image:pixel(column, 4)))
    end
    return most
  end
  expect(brightest({ -1, 0, 0.8 }, 50, 70)).at_most(0.001)
  expect(brightest({ -1, 0, 0.8 }, 90, 119)).at_least(0.1)
  expect(brightest({ -1, 0, 0 }, 50, 70)).at_least(0.5)
end)

scrim.test("a preset's post effects lie over the stage's, and blend", function()
  local function wall(stage_post, preset)
    return color_at(WALL, "final")(support.at(
      room(0.1, function(stage)
        stage:set(stage_post)
        stage:push_lighting(preset, { blend = 2 })
      end),
      1
    ))
  end
  local wanted = wall({ exposure = 2, temperature = 1 }, {})
  expect(wall({ exposure = 1, temperature = 1 }, { post = { exposure = 3 } })).near(wanted, 0.005)
  expect(wanted.x - wall({ exposure = 1, temperature = 1 }, {}).x).at_least(0.1)
end)

scrim.test("the built-in presets all differ, and each hides any beneath it", function()
  local names = "candle daylight high_key moonlight neon noir overcast rembrandt silhouette studio sunset"
  local function picture(beneath, name)
    return room(0.1, function(stage)
      stage:find("wall"):set({ visible = false })
      stage:push_lighting(beneath)
      stage:push_lighting(name)
    end):render({ width = 64, height = 36, samples = 1 })
  end
  local images, previous = {}, "sunset"
  for name in names:gmatch("%S+") do
    local image = picture({}, name)
    expect((image:difference(picture(previous, name)))).at_most(1e-4)
    for _, other in ipairs(images) do
      expect(select(2, image:difference(other))).at_least(0.04)
    end
    images[#images + 1], previous = image, name
  end
end)

scrim.test("a preset's file names others beside itself, and is read again on a reload", function()
  panorama("looks/blue.hdr", 0, 0, 128)
  write("looks/cold.lua", "return { ambient = 'blue.hdr', reflection = { color = 'blue.hdr' } }")
  local stage = scrim.open(write(
    "scene.lua",
    ([[local scrim = require("scrim")
      return function(stage)
        stage:set({ environment = { 0, 0, 0 }, ambient_occlusion = 0 })
        stage:actor("mira", { model = %q })
        stage:push_lighting("looks/cold.lua")
      end]]):format(puppet.path)
  ))
  expect(color_at(MIRA)(stage)).near({ 0, 0, 1 }, 0.02)
  write("looks/cold.lua", "return { ambient = { 0, 1, 0 }, reflection = { 0, 1, 0 } }")
  expect(stage:reload()).equal(true)
  expect(color_at(MIRA)(stage)).near({ 0, 1, 0 }, 0.02)
end)

scrim.test("a mistake in a preset's file is told at its own line", function()
  local template = [[
    -- intensity = 1, in a comment
    local rim = { color = "#ffffff",
      intensity = %s }
    return {
      key = { %s = { 1, 1, 1 }, intensity = 1 },
      rim = rim,
      extra = {
        { position = { 1, 2, 3 }, range = 1 },
        {
          range = %s,
        },
      },
      %s = {},
    }]]
  for _, case in ipairs({
    { "'x'", "color", "1", "post", 3, "in rim, intensity must be a number" },
    { "1", "colour", "1", "post", 5, 'did you mean "color"' },
    { "1", "color", "-1", "post", 10, "in extra[2], range" },
    { "1", "color", "1", "psot", 13, 'did you mean "post"' },
  }) do
    local path = write("bad.lua", template:format(unpack(case)))
    local _, message = pcall(clip.lighting, { preset = path })
    local place = ("%s:%d: "):format(path, case[5])
    expect(message:sub(1, #place)).equal(place)
    assert(message:find(case[6], 1, true), message)
  end
end)

scrim.test("bad presets are refused where they are used", function()
  fails(function() clip.lighting({ preset = "candel" }) end, 'did you mean "candle"')
  fails(function() clip.lighting({ preset = { extra = { {}, {}, {} } } }) end, "extra lists 3", "limit is 2")
  fails(function() clip.lighting({ preset = { extra = { { type = "sun" } } } }) end, "extra[1]", "type")
  fails(function() clip.lighting({ preset = { extra = { intensity = 1 } } }) end, "a list of tables")
  fails(function() clip.lighting({ preset = { ambient = "sky.png" } }) end, "ambient", '"studio"')
  fails(function() scrim.open(function(s) s:push_lighting({ reflection = "none.hdr" }) end) end, "none.hdr")
  fails(function() scrim.open(function(s) s:push_lighting({ post = { lut = "none.cube" } }) end) end, "none.cube")
end)

scrim.test("the sky follows a keyed sun from day through sunset to a moonlit night", function()
  local function day(intensity)
    return scrim.open(function(stage)
      stage:set({ environment = "sky", environment_intensity = intensity, ambient_occlusion = 0 })
      stage:prop("card", { shape = "box", size = { 1, 0.01, 1 }, material = MATTE })
      stage:light("sun", { type = "sun", direction = { 0, 0, 1 }, intensity = PI })
      local pitch = scrim.keys({ { 0, { 60, 0, 0 } }, { 1, { 2, 0, 0 } }, { 2, { -30, 0, 0 } } })
      stage:play(scrim.timeline({
        clip.shot({ position = { 0, 0.5, 2 }, look_at = { 0, 0.5, 0 }, lens = 24 }),
        clip.set({ target = "sun", rotation = pitch }),
      }))
    end)
  end
  local stage, low_sky = day(1), color_at({ 20, 5, -100 })
  local noon, dusk, night = low_sky(stage), low_sky(support.at(stage, 1)), low_sky(support.at(stage, 2))
  expect(noon.z / noon.x).at_least(1.2)
  expect(dusk.x / dusk.z).at_least(3)
  expect(night:length() / noon:length()).at_most(0.1)
  expect(low_sky(day(2))).near(noon * 2, 0.01)
  -- With the sky's own light off, the card shows what is left of the sun.
  local dark, card = day(0), color_at({ 0, 0, 0 })
  expect(card(dark)).near(scrim.vec3(1, 1, 1) * math.sin(math.rad(60)), 0.01)
  local low, moon = card(support.at(dark, 1)), card(support.at(dark, 2))
  expect(low.x / low.z).at_least(3)
  expect(moon.z).near(0.07, 0.02)
  expect(moon.z / moon.x).at_least(1.5)
end)

scrim.test("a clip lasts to the last key of a lamp, and active gives that lamp's values now", function()
  local lamp = { position = { 0, 1, 0 }, intensity = scrim.keys({ { 0, 1 }, { 4, 5 } }) }
  local glow = scrim.keys({ { 0, { 0, 0, 0 } }, { 2, { 1, 1, 0 } } })
  local stage = support.playing({}, { clip.lighting({ preset = { extra = { {}, lamp }, ambient = glow } }) })
  expect(stage:duration()).equal(4)
  local preset = support.at(stage, 1):active("lighting")[1].preset
  expect(preset.extra[2].intensity).near(2, 1e-6)
  expect(preset.ambient).near({ 0.5, 0.5, 0 }, 1e-6)
end)

scrim.test("each of two actors keeps a lamp of its own, until a preset for all replaces them", function()
  local stage = scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 } })
    for name, side in pairs({ mira = -1, ren = 1 }) do
      stage:actor(name, { model = puppet.path, position = { 3 * side, 0, 0 } })
      local lamp = { space = "actor", position = { 0, 0, 1 }, color = { 1 - side, 1 + side, 0 }, range = 2 }
      stage:push_lighting({ extra = { lamp } }, { target = name })
    end
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 1.3, 40 }, look_at = { 0, 1.3, 0 }, lens = 210 }) }))
    stage:wait(1)
    stage:push_lighting({ extra = {} })
  end)
  expect(color_at(MIRA)(stage):normalized()).near({ 1, 0, 0 }, 0.001)
  expect(color_at(REN)(stage):normalized()).near({ 0, 1, 0 }, 0.001)
  expect((support.at(stage, 1):render(SMALL):mean())).equal(0)
end)

scrim.test("the example goes from day to a face that is lit against the night", function()
  local stage = scrim.open("../../scripts/examples/lighting.lua")
  local face, sky = color_at({ "mira/head", { 0, 0.02, 0.08 } }), color_at({ -0.5, 3.2, -20 })
  expect(sky(stage).z).at_least(0.4)
  expect(sky(support.at(stage, 15)).z).at_most(0.1)
  expect(face(stage).x).at_least(0.2)
end)
