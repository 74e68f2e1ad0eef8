-- A toon material on a stage: its texture moves with time, and `set` recolours, fades and hides it.
local ffi = require("ffi")
local scrim = require("scrim")
local support = require("support")
local clip, expect = scrim.clip, scrim.expect

local SMALL = { width = 32, height = 32, view = "linear" }

-- A picture of two pixels, black and white.
local function write_stripes()
  local stage = scrim.open(function(stage)
    stage:set({ environment = { 100, 100, 100 } })
    local black = { color = { 0, 0, 0 }, specular = 0 }
    stage:prop("half", { shape = "box", size = { 20, 20, 0.01 }, position = { -10, 0, 0 }, material = black })
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 0, 3 }, look_at = { 0, 0, 0 } }) }))
  end)
  stage:render({ width = 2, height = 1 }):save(support.write("stripes.png", ""))
end

-- One triangle that fills the picture. All of it has the coordinates of the black pixel's middle.
local function write_model(name, colored, toon)
  local numbers = ffi.new("float[15]", { -9, -9, 0, 9, -9, 0, 0, 9, 0, 0.25, 0, 0.25, 0, 0.25, 0 })
  support.write("card.bin", ffi.string(numbers, 60))
  local text = [[{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Card", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
    "buffers": [{"uri": "card.bin", "byteLength": 60}], "bufferViews": [{"buffer": 0, "byteLength": 60}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC2", "count": 3}],
    "images": [{"uri": "stripes.png"}], "textures": [{"source": 0}],
    "materials": [{"pbrMetallicRoughness": {%s}, "extensions": {"VRMC_materials_mtoon": {%s}}}]}]]
  return support.write(name .. ".gltf", text:format(colored, toon))
end

local function film(model, sun_direction, clips)
  return scrim.open(function(stage)
    stage:light("sun", { type = "sun", direction = sun_direction, intensity = math.pi })
    stage:actor("it", { model = model })
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 0, 3 }, look_at = { 0, 0, 0 } }), unpack(clips) }))
  end)
end

local function middle(stage)
  return scrim.vec3({ unpack({ stage:render(SMALL):pixel(16, 16) }, 1, 3) })
end

scrim.test("a texture scrolls with the stage's time, forward and back", function()
  write_stripes()
  local model = write_model("scroll", '"baseColorTexture": {"index": 0}', '"uvAnimationScrollXSpeedFactor": 0.25')
  local stage = film(model, { 0, 0, -1 }, {})
  for _, case in ipairs({ { 0, 0 }, { 2, 1 }, { 1, 0.5 }, { 4, 0 }, { 0.5, 0.25 } }) do
    stage:seek(case[1])
    expect(middle(stage).x).near(case[2], 0.02)
  end
  local slowed = film(model, { 0, 0, -1 }, { clip.set({ at = 0.5, target = "stage", time_scale = 0.25 }) })
  expect(middle(support.at(slowed, 2.5)).x).near(0.5, 0.02)
end)

scrim.test("the shade follows a colour that is set, and a mesh can fade and be hidden", function()
  local model = write_model("plain", '"baseColorFactor": [0.8, 0.4, 0, 1]', '"shadeColorFactor": [0.2, 0.3, 0]')
  local stage = film(model, { 0, 0, 1 }, {
    clip.set({ at = 1, duration = 1, target = "it/Card", material = { color = { 1, 1, 1 } } }),
    clip.set({ at = 2, duration = 1, target = "it/Card", material = { alpha = 0.5 } }),
    clip.set({ at = 3, target = "it/Card", visible = false }),
  })
  support.follows(stage, middle, {
    { 0, { 0.2, 0.3, 0 }, 0.01 },
    { 1, { 0.25, 0.75, 0.5 }, 0.01 },
    { 2, { 0.1, 0.15, 0 }, 0.01 },
    { 3, { 0, 0, 0 }, 0.01 },
  })
end)
