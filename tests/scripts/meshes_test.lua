-- Expressions, node constraints, and setting one mesh of a model.
local ffi = require("ffi")
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect, fails, follows = scrim.clip, scrim.keys, scrim.expect, support.fails, support.follows

-- Two unlit red triangles, side by side. Each has a morph that raises its top by 1 m.
local NUMBERS = { -1, -1, 0, 1, -1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0 }
support.write("face.bin", ffi.string(ffi.new("float[18]", NUMBERS), 72))
local FACE = support.write(
  "face.gltf",
  [[{
  "asset": {"version": "2.0"}, "buffers": [{"uri": "face.bin", "byteLength": 72}],
  "bufferViews": [{"buffer": 0, "byteLength": 72}],
  "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3},
    {"bufferView": 0, "byteOffset": 36, "type": "VEC3", "componentType": 5126, "count": 3}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
  "meshes": [{"name": "Wedge", "extras": {"targetNames": ["tall"]},
    "primitives": [{"attributes": {"POSITION": 0}, "material": 0, "targets": [{"POSITION": 1}]}]}],
  "nodes": [{"name": "head", "mesh": 0, "translation": [-1, 0, 0]},
    {"name": "Hat", "mesh": 0, "translation": [1, 0, 0]}, {"name": "Skull"},
    {"name": "Echo",
      "extensions": {"VRMC_node_constraint": {"constraint": {"rotation": {"source": 2, "weight": 0.5}}}}}],
  "extensions": {"VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 2}}}, "expressions": {"preset": {
    "blinkLeft": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}]},
    "happy": {"overrideBlink": "blend",
      "materialColorBinds": [{"material": 0, "type": "color", "targetValue": [0, 1, 0, 1]}]}}}}}
}]]
)

local function acting(clips, direct)
  return scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 } })
    local actor = stage:actor("it", { model = FACE })
    clips[#clips + 1] = clip.shot({ position = { 0, 0, 4 }, look_at = { 0, 0, 0 }, lens = 36 })
    stage:play(scrim.timeline(clips))
    return direct and direct(stage, actor)
  end)
end

local function raised(stage)
  return select(2, stage:find("it"):bounds()).y - 1
end

-- The colours in the middles of the two triangles.
local function colors(stage)
  local image = stage:render({ width = 32, height = 32, view = "linear" })
  local left, right = { image:pixel(8, 18) }, { image:pixel(24, 18) }
  return { left[1], left[2], left[3], right[1], right[2], right[3] }
end

scrim.test("an expression takes keys and blends, the later start wins, and another holds it back", function()
  local stage = acting({
    clip.expression({ at = 1, target = "it", name = "blink_left", weight = keys({ { 0, 0 }, { 1, 0.8 } }) }),
    clip.expression({ at = 3, duration = 2, blend = 1, target = "it", name = "blinkLeft", weight = 0.2 }),
    clip.expression({ at = 6, duration = 1, target = "it", name = "happy", weight = 0.25 }),
    clip.expression({ at = 8, target = "it", name = "tall", weight = 0.1 }),
  })
  follows(stage, raised, { { 0, 0 }, { 1.5, 0.4 }, { 3.5, 0.5 }, { 4, 0.2 }, { 5, 0.8 }, { 6, 0.6 }, { 8, 0.9 } })
  follows(stage, colors, { { 6, { 0.75, 0.25, 0, 0.75, 0.25, 0 }, 0.01 }, { 7, { 1, 0, 0, 1, 0, 0 }, 0.01 } })
end)

scrim.test("one mesh is hidden or painted, and the field says whether a name means a mesh or a bone", function()
  local stage = acting({
    clip.set({ at = 1, duration = 1, target = "it/head", visible = false }),
    clip.set({ at = 2, duration = 4, blend = 2, target = "it/Hat", material = { color = { 0, 0, 1 } } }),
    clip.set({ at = 6, target = "it/head", position = { 0, 5, 0 } }),
  }, function(stage, actor)
    stage:wait(7)
    actor:mesh("Hat"):set({ visible = false, material = { roughness = 0.25 } })
  end)
  follows(stage, colors, {
    { 1, { 0, 0, 0, 1, 0, 0 }, 0.01 },
    { 3, { 1, 0, 0, 0.5, 0, 0.5 }, 0.01 },
    { 7, { 1, 0, 0, 0, 0, 0 }, 0.01 },
  })
  local actor = support.at(stage, 7):find("it")
  expect(actor:bone("head"):position()).near({ 0, 5, 0 }, 0)
  expect(actor:mesh("head"):position()).near({ -1, 0, 0 }, 0)
  expect({ actor:mesh("Hat"):get("visible"), actor:mesh("head"):get("visible") }).equal({ false, true })
  local material = actor:mesh("Hat"):get("material")
  expect(material).equal({ roughness = 0.25, flip_maps = false, flip_green = false, mirror = false })
  expect(actor:mesh("Wedge")).equal(actor:mesh("head"))
end)

scrim.test("a constraint follows a bone that is set, and one that a look turns", function()
  local stage = acting({
    clip.set({ duration = 1, target = "it/Skull", rotation = { 80, 0, 0 } }),
    clip.look_at({ at = 2, target = "it", point = { 5, 0, 5 } }),
  })
  follows(stage, function() return stage:find("it"):bone("Echo"):rotation() end, {
    { 0, scrim.quat({ 40, 0, 0 }) },
    { 1, scrim.quat(0, 0, 0, 1) },
    { 2, scrim.quat({ 0, 22.5, 0 }) },
  })
end)

scrim.test("an unknown expression or mesh says what there is", function()
  fails(function() acting({ clip.expression({ target = "it", name = "hapy" }) }) end, 'mean "happy"', "tall")
  fails(function() acting({ clip.expression({ target = "it/Hat", name = "tall" }) }) end, 'not the mesh "Hat"')
  fails(function() clip.expression({ target = "it", name = "tall", weight = 2 }) end, "weight must be from 0 to 1")
  fails(function() acting({}):find("it"):mesh("Skull") end, '"it" has no mesh "Skull"', "Hat")
  fails(function() acting({ clip.set({ target = "it/Skull", visible = false }) }) end, 'for the bone "Skull"')
end)
