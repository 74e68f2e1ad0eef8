-- Changing the materials of a model by name, with maps of an author's own.
local ffi = require("ffi")
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect, follows = scrim.clip, scrim.keys, scrim.expect, support.follows

-- Two white matte squares with no tangents, side by side. Their v runs down, as glTF's does.
local NUMBERS = { -1, 1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, 0, 0, 0, 1, 1, 0, 1, 1 }
support.write("cards.bin", ffi.string(ffi.new("float[20]", NUMBERS), 80))
local MATTE =
  [["pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {"KHR_materials_specular": {"specularFactor": 0}}]]
local CARDS = support.write(
  "cards.gltf",
  ([[{
  "asset": {"version": "2.0"}, "buffers": [{"uri": "cards.bin", "byteLength": 80}],
  "bufferViews": [{"buffer": 0, "byteLength": 80}],
  "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 4},
    {"bufferView": 0, "byteOffset": 48, "type": "VEC2", "componentType": 5126, "count": 4}],
  "materials": [{"name": "Skin", %s}, {"name": "Shirt", %s}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]},
    {"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 1}]}],
  "nodes": [{"name": "Left", "mesh": 0, "translation": [-1, 0, 0]},
    {"name": "Right", "mesh": 1, "translation": [1, 0, 0]}]
}]]):format(MATTE, MATTE)
)

local function render(stage, view)
  return stage:render({ width = 32, height = 16, view = view or "linear" })
end

local function open(fields, clips)
  return scrim.open(function(stage)
    fields.model = CARDS
    stage:set({ environment = { 1, 1, 1 } })
    stage:prop("cards", fields)
    stage:play(scrim.timeline({ clip.shot({ at = 0, position = { 0, 0, 4 }, look_at = { 0, 0, 0 }, lens = 36 }) }))
    stage:play(scrim.timeline(clips or {}))
  end)
end

-- Saves a picture of one colour above another. The albedo view keeps their sRGB numbers.
local function paint(name, top, bottom)
  local stage = scrim.open(function(stage)
    for index, color in ipairs({ top, bottom }) do
      stage:prop("half" .. index, {
        shape = "box",
        size = { 20, 10, 0.1 },
        position = { 0, 15 - 10 * index, 0 },
        material = { color = color },
      })
    end
    stage:play(scrim.timeline({ clip.shot({ at = 0, position = { 0, 0, 4 }, look_at = { 0, 0, 0 } }) }))
  end)
  local path = support.write(name, "")
  render(stage, "albedo"):save(path)
  return path
end

local function color_at(image, x, y)
  local red, green, blue = image:pixel(x, y)
  return scrim.vec3(red, green, blue)
end

local function reds(stage)
  local image = render(stage)
  return scrim.vec3(image:pixel(8, 8), image:pixel(24, 8), 0)
end

scrim.test("a mesh's change lies over a material's, and that over the object's", function()
  local whole, skin = { color = { 0.2, 0, 0 } }, { color = { 0.5, 0, 0 } }
  expect(reds(open({ materials = { Skin = skin } }))).near({ 0.5, 1, 0 }, 0.01)
  expect(reds(open({ material = whole, materials = { Skin = skin } }))).near({ 0.5, 0.2, 0 }, 0.01)
  expect(reds(open({ materials = { Left = whole, Skin = skin } }))).near({ 0.2, 1, 0 }, 0.01)
end)

scrim.test("named materials take keys, blend from the model's own, and are undone", function()
  local stage = open({}, {
    clip.set({
      at = 0,
      duration = 2,
      target = "cards",
      materials = { Skin = { color = keys({ { 0, { 0, 0, 0 } }, { 2, { 0.8, 0, 0 } } }) } },
    }),
    clip.set({ at = 1, blend = 1, target = "cards", materials = { Shirt = { color = { 0, 0, 0 } } } }),
  })
  follows(stage, reds, { { 0.5, { 0.2, 1, 0 }, 0.01 }, { 1.5, { 0.6, 0.5, 0 }, 0.01 }, { 3, { 1, 0, 0 }, 0.01 } })
end)

scrim.test("a timeline lasts until the last key of a named material", function()
  local rough = { Skin = { roughness = keys({ { 0, 0 }, { 3, 1 } }) } }
  expect(open({}, { clip.set({ at = 0, target = "cards", materials = rough }) }):duration()).near(3, 0.02)
end)

scrim.test("a later :set of one material keeps that of another", function()
  local stage = scrim.open(function(stage)
    stage:set({ environment = { 1, 1, 1 } })
    local cards = stage:actor("cards", { model = CARDS })
    stage:play(scrim.timeline({ clip.shot({ at = 0, position = { 0, 0, 4 }, look_at = { 0, 0, 0 }, lens = 36 }) }))
    cards:set({ materials = { Skin = { color = { 0.25, 0, 0 } } } })
    stage:wait(0.1)
    cards:set({ materials = { Shirt = { color = { 0.5, 0, 0 } } } })
  end)
  expect(reds(support.at(stage, 1))).near({ 0.25, 0.5, 0 }, 0.01)
end)

scrim.test("a colour map is sRGB, and can be turned over", function()
  local map = paint("color.png", "#bc0000", "#000000")
  for _, flips in ipairs({ false, true }) do
    local image = render(open({ material = { color_map = map, flip_maps = flips } }))
    expect((image:pixel(8, flips and 12 or 4))).near(0.503, 0.01)
    expect((image:pixel(8, flips and 4 or 12))).near(0, 0.01)
  end
end)

scrim.test("a normal map is linear, and its green points to the top of its picture", function()
  local map = paint("normal.png", "#80cce6", "#80cce6")
  for _, case in ipairs({ { false, false, 0.8 }, { true, false, 0.2 }, { false, true, 0.2 }, { true, true, 0.8 } }) do
    local stage = open({ material = { normal_map = map, flip_maps = case[1], flip_green = case[2] } })
    expect(color_at(render(stage, "normal"), 8, 8)).near({ 0.5, case[3], 0.9 }, 0.01)
  end
end)

scrim.test("occlusion and emission maps show as they were painted", function()
  local map = paint("grey.png", "#bcbcbc", "#bcbcbc")
  local stage = open({ materials = { Skin = { occlusion_map = map }, Shirt = { emissive_map = map } } })
  expect(reds(stage)).near({ 188 / 255, 1.503, 0 }, 0.01)
end)

scrim.test("a reload reads a map that has changed", function()
  local map = paint("saved.png", "#ffffff", "#ffffff")
  local script = support.write(
    "saved.lua",
    ([[return function(stage)
      stage:set({ environment = { 1, 1, 1 } })
      stage:prop("cards", { model = %q, material = { color_map = %q } })
    end]]):format(CARDS, map)
  )
  local stage = scrim.open(script)
  expect((render(stage):pixel(14, 8))).near(1, 0.01)
  paint("saved.png", "#bc0000", "#bc0000")
  assert(stage:reload())
  expect((render(stage):pixel(14, 8))).near(0.503, 0.01)
end)

scrim.test("a garment and the figure have named materials", function()
  local stage = scrim.open(function(stage)
    local mira = stage:actor("mira", { figure = {}, materials = { skin = { color = "#00ff00" } } })
    mira:wear("cape", { garment = "cape", warm_up = 0, materials = { cloth = { color = "#0000ff" } } })
    local shot = { at = 0, position = { 0, 1.1, -1 }, look_at = { 0, 1.1, 0 } }
    local face = { at = 1, position = { 0, 1.5, 0.4 }, look_at = "mira/neck", lens = 200 }
    stage:play(scrim.timeline({ clip.shot(shot), clip.shot(face) }))
  end)
  expect(color_at(render(stage, "albedo"), 16, 8)).near({ 0, 0, 1 }, 0.2)
  expect(color_at(render(support.at(stage, 1), "albedo"), 16, 8)).near({ 0, 1, 0 }, 0.2)
end)

scrim.test("mistakes name their line, and what there is", function()
  local function refused(fields, ...)
    fields.model = CARDS
    local succeeded, message = pcall(scrim.open, function(stage)
      stage:prop("cards", fields)
    end)
    assert(not succeeded and message:find("materials_test.lua:%d+: "), message)
    for _, words in ipairs({ ... }) do
      assert(message:find(words, 1, true), message)
    end
  end
  refused({ materials = { Skim = {} } }, 'did you mean "Skin"?', "Skin, Shirt, Left, Right")
  refused({ materials = { Skin = { shading = "skinn" } } }, "in Skin", 'did you mean "skin"?')
  refused({ materials = { Skin = 3 } }, "in Skin", "a table")
  refused({ materials = { "Skin" } }, "materials", "a table of names")
  refused({ material = { normal_map = "missing.png" } }, "normal_map", "missing.png")
  refused({ material = { color_map = CARDS } }, "cards.gltf", "PNG, JPEG or WebP")
end)
