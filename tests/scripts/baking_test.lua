-- Reflection probes and the visible set, on measured pixels.
local scrim = require("scrim")
local clip, expect = scrim.clip, scrim.expect

local WIDTH, HEIGHT = 240, 160
local MIRROR = { color = { 1, 1, 1 }, metallic = 1, roughness = 0 }

local function glowing(color)
  return { color = { 0, 0, 0 }, metallic = 0, specular = 0, emissive = color }
end

local function box(stage, name, position, size, material)
  stage:prop(name, { shape = "box", position = position, size = size, material = material, static = true })
end

-- 6 m square and 3 m high inside, around this x.
local function room(stage, name, x, color)
  for _, side in ipairs({ -1, 1 }) do
    box(stage, name .. "x" .. side, { x + 3.02 * side, 1.5, 0 }, { 0.04, 3.4, 6.4 }, glowing(color))
    box(stage, name .. "y" .. side, { x, 1.5 + 1.6 * side, 0 }, { 6.08, 0.2, 6.4 }, glowing(color))
    box(stage, name .. "z" .. side, { x, 1.5, 3.1 * side }, { 6.08, 3.4, 0.2 }, glowing(color))
  end
end

local function baked(script)
  local stage = scrim.open(script)
  stage:bake({ quality = "draft" })
  return stage
end

local function render(stage, features)
  return stage:render({ width = WIDTH, height = HEIGHT, view = "linear", quality = "draft", features = features })
end

local function seen_at(stage, image, point)
  local x, y = stage:camera():project(point, WIDTH / HEIGHT)
  return image:pixel(math.floor(x * WIDTH), math.floor(y * HEIGHT))
end

local function panel_room(reflections, roughness)
  return baked(function(stage)
    stage:set({ environment = { 0, 0, 9 }, bake = { lightmaps = "none", probes = "none", reflections = reflections } })
    room(stage, "room", 0, { 0, 0.2, 0 })
    box(stage, "panel", { 1, 1.2, -3 }, { 1.6, 1.2, 0.01 }, glowing({ 1, 0, 0 }))
    stage:prop("floor", { shape = "box", size = { 6, 0.002, 6 }, material = MIRROR })
    stage:find("floor"):set({ material = { roughness = roughness } })
    stage:play(scrim.timeline({ clip.shot({ position = { -1, 1.5, 2.5 }, look_at = { 1, -1.2, -3 }, lens = 50 }) }))
  end)
end

-- The panel's image lies as far under the floor as the panel is above it.
local function expect_panel_in_place(stage)
  local image = render(stage)
  for _, way in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
    local function red_at(past_edge)
      return (seen_at(stage, image, { 1 + way[1] * (0.8 + past_edge), -1.2 + way[2] * (0.6 + past_edge), -3 }))
    end
    expect(red_at(-0.25)).at_least(0.85)
    expect(red_at(0.25)).at_most(0.15)
  end
  local _, green, blue = image:pixel(10, HEIGHT - 10)
  expect(green).near(0.2, 0.01)
  expect(blue).at_most(0.001)
end

scrim.test("a floor mirrors a wall where geometry puts it, wherever the probe stands", function()
  expect_panel_in_place(panel_room({ { position = { 2, 2, -0.5 }, centre = { 0, 1.5, 0 }, size = { 6, 3, 6 } } }, 0))
end)

scrim.test("a room with no probes of its author's gets one that fits it", function()
  expect_panel_in_place(panel_room(nil, 0))
end)

scrim.test("a rough floor blurs it", function()
  local stage = panel_room(nil, 0.5)
  local image = render(stage)
  local middle, beside = seen_at(stage, image, { 1, -1.2, -3 }), seen_at(stage, image, { 2.3, -1.2, -3 })
  expect(middle).near(0.3, 0.2)
  expect(beside).near(0.55 * middle, 0.35 * middle)
end)

scrim.test("two probes blend where their boxes meet, and give way to the environment", function()
  local stage = baked(function(stage)
    local reflections = {}
    for index, x in ipairs({ -3.04, 3.04 }) do
      room(stage, "room" .. index, x, index == 1 and { 1, 0, 0 } or { 0, 1, 0 })
      -- The boxes reach up to a mirror that lies above the roofs.
      reflections[index] = { position = { x, 1.5, 0 }, size = { 6.08, 12, 6 }, blend = 1 }
    end
    stage:set({ environment = { 0, 0, 1 }, bake = { lightmaps = "none", probes = "none", reflections = reflections } })
    stage:prop("mirror", { shape = "box", position = { 0, 4, 0 }, size = { 20, 0.01, 4 }, material = MIRROR })
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 24, 1 }, look_at = { 0, 4, 0 }, lens = 35 }) }))
  end)
  local image = render(stage)
  local function expect_at(x, red, green, blue, tolerance)
    local r, g, b = seen_at(stage, image, { x, 4, 0 })
    expect(scrim.vec3(r, g, b)).near(scrim.vec3(red, green, blue), tolerance)
  end
  expect_at(-1.2, 1, 0, 0, 0.02)
  expect_at(0, 0.5, 0.5, 0, 0.1)
  expect_at(0.5, 0.16, 0.84, 0, 0.1)
  expect_at(6, 0, 1, 0, 0.02)
  expect_at(6.58, 0, 0.5, 0.5, 0.15)
  expect_at(7.3, 0, 0, 1, 0.02)
end)

scrim.test("a reflection is scaled by the pixel's ambient light", function()
  local stage = baked(function(stage)
    local probe = { position = { 6, 1, 0 }, size = { 60, 60, 60 } }
    stage:set({ environment = { 1, 1, 1 }, bake = { probes = "none", reflections = { probe } } })
    box(stage, "floor", { 0, -0.1, 0 }, { 14, 0.2, 3 }, MIRROR)
    box(stage, "roof", { -4, 2, 0 }, { 4, 0.01, 4 }, glowing({ 0, 0, 0 }))
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 3, 12 }, look_at = { 0, 0, 0 }, lens = 30 }) }))
  end)
  local image = render(stage)
  expect(seen_at(stage, image, { 5, 0, 0 })).near(1, 0.05)
  -- A square as wide as twice its height above a point hides 0.554 of that point's light.
  expect(seen_at(stage, image, { -4, 0, 0 })).near(1 - 0.554, 0.05)
end)

-- A mirror on the floor shows a plain ceiling, which a patch of sun lights from below.
local function mirrored_ceiling(lightmaps)
  local stage = baked(function(stage)
    local probe = { position = { 0, 1.5, 0 }, size = { 6, 3, 6 } }
    local bake = { lightmaps = lightmaps, texel_size = 0.4, probes = "none", reflections = { probe } }
    stage:set({ environment = { 0, 0, 0 }, bake = bake })
    stage:light("sun", { type = "sun", direction = { 1, -2, 0 }, intensity = 10 })
    local plaster = { color = { 0.7, 0.7, 0.7 }, specular = 0 }
    box(stage, "floor", { 0, -0.1, 0 }, { 6, 0.2, 6 }, plaster)
    box(stage, "ceiling", { 0, 3.1, 0 }, { 6, 0.2, 6 }, plaster)
    stage:prop("mirror", { shape = "box", size = { 6, 0.002, 6 }, material = MIRROR })
    stage:play(scrim.timeline({
      clip.shot({ position = { 0, 1.5, 0.01 }, look_at = { 0, 0, 0 }, lens = 50 }),
      clip.shot({ at = 1, position = { 0, 1.5, 0.01 }, look_at = { 0, 3, 0 }, lens = 50 }),
    }))
  end)
  -- Smooth light lies midway between that on either side.
  local image, squares, count = render(stage), 0, 0
  for x = 40, WIDTH - 40, 8 do
    for y = 40, HEIGHT - 40, 8 do
      local around = image:pixel(x - 30, y) + image:pixel(x + 30, y) + image:pixel(x, y - 30) + image:pixel(x, y + 30)
      squares, count = squares + (4 * image:pixel(x, y) / around - 1) ^ 2, count + 1
    end
  end
  stage:seek(1.5)
  return math.sqrt(squares / count), image:pixel(WIDTH / 2, HEIGHT / 2), (render(stage):pixel(WIDTH / 2, HEIGHT / 2))
end

scrim.test("plain plaster is mirrored smoothly, at a probe's pole too, and as bright as it is", function()
  local lightmapped
  for _, lightmaps in ipairs({ "full", "indirect" }) do
    local mottle, mirrored, seen = mirrored_ceiling(lightmaps)
    expect(mottle).at_most(0.02)
    expect(mirrored).near(seen, 0.02 * seen)
    lightmapped = seen
  end
  -- The two are separate drafts, each with its own noise.
  local mottle, mirrored = mirrored_ceiling("none")
  expect(mottle).at_most(0.02)
  expect(mirrored).near(lightmapped, 0.15 * lightmapped)
end)

scrim.test("bake = false leaves the file unused", function()
  local function sample_with(bake)
    return scrim.open(function(stage)
      stage:set({ bake = "../core/bake/sample/room.bake" })
      stage:set({ bake = bake })
      box(stage, "crate", { 0, 0, 0 }, { 1, 1, 1 }, {})
    end)
  end
  expect(sample_with(true):bake_status()).equal("stale")
  expect(sample_with(false):bake_status()).equal("none")
end)

scrim.test("a lamp that is not baked leaves no light when it goes out", function()
  local function wall_after(is_baked)
    local stage = baked(function(stage)
      stage:set({ environment = { 0, 0, 0 }, bake = { texel_size = 1, probe_spacing = 2 } })
      stage:light("lamp", { position = { 0, 1, 1 }, intensity = 8, baked = is_baked })
      box(stage, "floor", { 0, -0.1, 0 }, { 4, 0.2, 4 }, {})
      box(stage, "wall", { 0, 1, 0 }, { 4, 2, 0.2 }, {})
      stage:play(scrim.timeline({
        clip.shot({ position = { 0, 1, 3 }, look_at = { 0, 1, 0 } }),
        clip.set({ at = 1, target = "lamp", intensity = 0 }),
      }))
    end)
    stage:seek(1.5)
    return (render(stage):pixel(WIDTH / 2, HEIGHT / 2))
  end
  expect(wall_after(true)).at_least(0.02)
  expect(wall_after(false)).at_most(0.0001)
end)

scrim.test("a preset's reflection wins over the probes", function()
  local stage = baked(function(stage)
    stage:set({ environment = { 0, 0, 0 }, bake = { lightmaps = "none", probes = "none" } })
    room(stage, "room", 0, { 0, 1, 0 })
    stage:actor("mira", { figure = {}, material = MIRROR })
    stage:play(scrim.timeline({
      clip.shot({ position = { 0, 1.3, 1.5 }, look_at = "mira/chest" }),
      clip.lighting({ at = 1, preset = { reflection = { 1, 0, 0 } } }),
    }))
  end)
  local red, green = render(stage):pixel(WIDTH / 2, HEIGHT / 2)
  expect(green - red).at_least(0.5)
  stage:seek(1)
  red, green = render(stage):pixel(WIDTH / 2, HEIGHT / 2)
  expect(red - green).at_least(0.5)
end)

scrim.test("the visible set spares draws, and changes no pixel or shadow", function()
  local stage = baked(function(stage)
    stage:set({ environment = { 0.2, 0.2, 0.2 }, bake = { lightmaps = "none", probes = "none", reflections = false } })
    stage:light("sun", { type = "sun", direction = { 0, -0.5, 1 } })
    box(stage, "ground", { 0, -0.1, 0 }, { 24, 0.2, 24 }, {})
    box(stage, "wall", { 0, 1.5, 0 }, { 12, 4, 0.2 }, {})
    -- Its shadow falls over the wall, into the first shot.
    box(stage, "beam", { 0, 4.4, -4 }, { 3, 0.6, 0.6 }, { color = { 0, 0, 1 } })
    for index = 1, 8 do
      box(stage, "crate" .. index, { index - 4.5, 0.5, -3 }, { 0.6, 1, 0.6 }, { color = { index / 8, 0, 0 } })
    end
    local path = scrim.keys({ { 0, { 0, 1, 5 } }, { 1, { 11, 1, 5 } }, { 2, { 0, 1, 0.12 } }, { 3, { 0, 1, -1 } } })
    stage:play(scrim.timeline({ clip.shot({ position = path, look_at = { 0, 0, -3 }, lens = 18 }) }))
  end)
  for step = 0, 6 do
    stage:seek(step / 2)
    local with, few = render(stage), stage:stats()
    local without, many = render(stage, { visible_set = false }), stage:stats()
    expect(select(2, with:difference(without))).equal(0)
    expect(few.shadow_instances).equal(many.shadow_instances)
    expect(few.draw_calls).at_most(many.draw_calls - (step == 0 and 8 or 0))
  end
end)

scrim.test("a stage is baked from outside, and keeps its playhead", function()
  local stage = scrim.open(function(stage)
    expect(pcall(stage.bake, stage)).equal(false)
    stage:set({ bake = { lightmaps = "none", probes = "none", reflections = false } })
    box(stage, "crate", { 0, 0, 0 }, { 1, 1, 1 }, {})
  end)
  stage:seek(2)
  stage:bake()
  expect(stage:time()).equal(2)
  expect(stage:bake_status()).equal("fresh")
end)

scrim.test("a version 1 file is still fresh, and draws as a new bake does", function()
  local stage = scrim.open("../core/bake/sample/room.lua")
  expect(stage:bake_status()).equal("fresh")
  local kept = render(stage)
  stage:bake({ quality = "draft" })
  expect(kept:difference(render(stage))).at_most(0.004)
end)
