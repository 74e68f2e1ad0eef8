-- Static props, scatters and levels of detail. Ordinary props are the oracle for their pictures.
local ffi = require("ffi")
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect, fails = scrim.clip, scrim.keys, scrim.expect, support.fails

-- A triangle, a morph that raises its top, and three places.
local NUMBERS = { -0.4, 0, 0, 0.4, 0, 0, 0, 0.8, 0, 0, 0, 0, 0, 0, 0, 0, 0.5, 0, -1, 0, 0, 0, 0, 0, 1, 0.5, 0 }
support.write("wedge.bin", ffi.string(ffi.new("float[27]", NUMBERS), 108))
local function wedge(name, color, node)
  local text = [[{
    "asset": {"version": "2.0"}, "buffers": [{"uri": "wedge.bin", "byteLength": 108}],
    "bufferViews": [{"buffer": 0, "byteLength": 108}],
    "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3},
      {"bufferView": 0, "byteOffset": 36, "type": "VEC3", "componentType": 5126, "count": 3},
      {"bufferView": 0, "byteOffset": 72, "type": "VEC3", "componentType": 5126, "count": 3}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [%s, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "targets": [{"POSITION": 1}]}]}],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 2}]}},
    "nodes": [{"name": "Wedge", "mesh": 0, "weights": [0.5] %s}]}]]
  return support.write(name .. ".gltf", text:format(color, node or ""))
end
local RED, GREEN = wedge("red", "1, 0, 0"), wedge("green", "0, 1, 0")
local LAMP = wedge("lamp", "1, 1, 0", ', "extensions": {"KHR_lights_punctual": {"light": 0}}')
local ROW = wedge(
  "row",
  "1, 0, 0",
  ', "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}'
)

local function open(build, clips, shot)
  return scrim.open(function(stage)
    stage:set({ environment = { 0.2, 0.2, 0.2 } })
    stage:light("sun", { type = "sun", direction = { 1, -1, -1 }, intensity = 2, shadow = false })
    shot = shot or { position = { 0, 2, 9 }, look_at = { 0, 0.5, 0 } }
    stage:play(scrim.timeline({ duration = 9, clip.shot(shot), unpack(clips or {}) }))
    build(stage)
  end)
end

local function picture(stage, seconds, features)
  stage:seek(seconds or 0)
  return stage:render({ width = 128, height = 72, view = "linear", samples = 1, features = features })
end

local EMPTY = picture(open(function() end))

local function expect_same(got, wanted)
  expect((got:difference(wanted))).at_most(2e-4)
  expect((got:difference(EMPTY))).at_least(2e-3)
end

-- `build` gets the stage, and whether to make its props static.
local function compare(build, clips, times, shot)
  local stages = {}
  for index, static in ipairs({ true, false }) do
    stages[index] = open(function(stage)
      build(stage, static)
    end, clips, shot)
  end
  for _, seconds in ipairs(times or { 0 }) do
    expect_same(picture(stages[1], seconds), picture(stages[2], seconds))
  end
  return unpack(stages)
end

scrim.test("every sort of prop looks the same when it is static, even far from the origin", function()
  for _, x in ipairs({ 0, 500000 }) do
    compare(function(stage, static)
      stage:node("site", { position = { x, 0, 0 }, rotation = { 0, 10, 0 } })
      for index, fields in ipairs({
        { shape = "box", rotation = { 20, 30, 0 }, material = { color = "#4080ff" } },
        { shape = "capsule", radius = 0.3, from = { 0, 0, 0 }, to = { 0.3, 1, 0.2 } },
        { shape = "convex", points = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, scale = { -1, 1, 1 } },
        { model = puppet.path },
        { model = LAMP },
        { shape = "sphere", radius = 0.5, material = { alpha = 0.5 } },
        { shape = "sphere", radius = 3, visible = false },
      }) do
        fields.position, fields.parent, fields.static = { 1.3 * index - 4.5, 0, 0 }, "site", static
        stage:prop("p" .. index, fields)
      end
    end, nil, nil, { position = { x, 2, 9 }, look_at = { x, 0.5, 0 } })
  end
end)

scrim.test("they come, go, hide and change colour, whichever way the playhead arrives", function()
  compare(function(stage, static)
    local shelf = stage:node("shelf")
    stage:prop("a", { shape = "box", position = { -2, 0, 0 }, static = static })
    stage:prop("b", { shape = "box", parent = "shelf", static = static })
    stage:prop("c", { model = RED, position = { 2, 0, 0 }, static = static })
    stage:wait(1)
    shelf:set({ visible = false })
    stage:prop("late", { shape = "sphere", position = { 0, 2, 0 }, static = static })
    stage:wait(1)
    shelf:set({ visible = true })
    stage:find("late"):set({ material = { color = "#00ff00" } })
    stage:wait(1)
    shelf:remove()
  end, {
    clip.set({ at = 2, duration = 1, target = "a", material = { alpha = keys({ { 0, 1 }, { 1, 0 } }) } }),
    clip.set({ at = 1, duration = 1, target = "c/Wedge", visible = false }),
  }, { 3.5, 0.5, 2.5, 1.5, 3.5, 0 })
end)

scrim.test("they are framed by the default camera, found by queries, and met by cloth", function()
  local function build(static)
    return scrim.open(function(stage)
      local box = stage:prop("box", { shape = "box", position = { 0.5, 0, 0 }, collide = true, static = static })
      stage:cloth("rope", { strands = { { { -0.2, 0.7, 0 }, { 0.1, 0.7, 0 }, { 0.4, 0.7, 0 } } } })
      stage:wait(1)
      box:set({ visible = false })
      stage:wait(1)
      stage:prop("late", { shape = "box", position = { 0.5, -3, 0 }, collide = true, static = static })
      stage:wait(1)
    end)
  end
  local static, plain = build(true), build(false)
  for _, seconds in ipairs({ 0.1, 0.2, 0.3, 0.9, 1.5, 1.6, 1.7, 2.5, 0.5 }) do
    static:seek(seconds)
    plain:seek(seconds)
    local hit = static:raycast({ origin = { 0.9, 5, 0.3 }, direction = { 0, -1, 0 } })
    expect(hit and hit.distance or 0).near(seconds < 1 and 4.5 or seconds > 2 and 7.5 or 0, 1e-5)
    expect(static:find("rope"):point(1, 3)).near(plain:find("rope"):point(1, 3), 0)
    expect(static:camera():position()).near(plain:camera():position(), 1e-4)
  end
end)

scrim.test("nothing may move one", function()
  scrim.open(function(stage)
    local node, actor = stage:node("node"), stage:actor("actor", { model = puppet.path })
    local rock = stage:prop("rock", { shape = "sphere", parent = "node", static = true })
    stage:node("cart"):set({ position = { 1, 0, 0 } })
    local move = scrim.timeline({ clip.move({ target = "rock", duration = 1, path = { { 1, 0, 0 } } }) })
    local moves, message = pcall(stage.play, stage, move)
    expect(not moves and message:match("static, so it cannot move")).equal("static, so it cannot move")
    -- stylua: ignore start
    fails(function() rock:set({ position = { 1, 0, 0 } }) end, '"rock" is static', "position")
    fails(function() rock:set({ radius = 2 }) end, '"rock" is static', "radius")
    fails(function() rock:set({ parent = "cart" }) end, '"rock" is static', "parent")
    fails(function() node:set({ scale = 2 }) end, 'carries the static prop "rock"', "scale")
    fails(function() stage:prop("x", { shape = "box", parent = "cart", static = true }) end, 'from the node "cart"')
    fails(function() stage:prop("x", { shape = "box", parent = actor, static = true }) end, "hang from the actor")
    -- stylua: ignore end
    rock:remove()
    node:set({ scale = 2 })
  end)
end)

scrim.test("a scatter with lists looks like that many props, lights and all", function()
  local positions, rotations, scales = { { -2, 0, 0 }, { 0, 1, 0 }, { 2, 0, 0 } }, {}, { 1, 2, { 1, 3, 1 } }
  for index = 1, 3 do
    rotations[index] = { 0, 0, 25 * index }
  end
  compare(function(stage, static)
    stage:prop("wall", { shape = "box", size = { 9, 5, 1 }, position = { 0, 0, -1.5 } })
    stage:node("site", { position = { 0, -0.5, 0 }, rotation = { 0, 0, 5 } })
    if static then
      stage:scatter("all", {
        model = LAMP, parent = "site", positions = positions, rotations = rotations, scales = scales })
    end
    for index = 1, static and 0 or 3 do
      local fields = { position = positions[index], rotation = rotations[index], scale = scales[index] }
      fields.model, fields.parent = LAMP, "site"
      stage:prop("p" .. index, fields)
    end
  end)
end)

scrim.test("a random scatter fills its area, within its ranges, the same way for the same seed", function()
  local function strew(seed)
    return open(function(stage)
      stage:scatter("all", {
        shape = "box", size = { 0.1, 1, 0.1 }, count = 4000, area = { 8, 0, 2 }, position = { 1, 0, 0 }, seed = seed,
        scale_range = { 0.5, 2 }, rotation_range = { { 0, 0, 0 }, { 0, 360, 0 } },
      })
    end)
  end
  local stage = strew(1)
  local low, high = stage:find("all"):bounds()
  expect(low).near({ -3.1, -1, -1.1 }, 0.06)
  expect(high).near({ 5.1, 1, 1.1 }, 0.06)
  picture(stage, 0, { culling = false })
  expect(stage:stats().instances).equal(4000)
  expect(strew(1):hash()).equal(stage:hash())
  expect(strew(2):hash() == stage:hash()).equal(false)
end)

scrim.test("faults in a scatter or in levels are named", function()
  scrim.open(function(stage)
    local function scatter(fields)
      fields.shape = "box"
      return (stage:scatter("s", fields))
    end
    local function refused(fields, part)
      local succeeded, message = pcall(scatter, fields)
      expect(not succeeded and message:find(part, 1, true) and part or message).equal(part)
    end
    local one = { { 0, 0, 0 } }
    refused({ count = 5 }, "either positions, or a count and an area")
    refused({ count = 5, positions = one }, "both positions and a count")
    refused({ cuont = 5 }, '"count"')
    refused({ count = 2e6, area = { 1, 1, 1 } }, "count must")
    refused({ positions = { { 0, 0, 0 }, "here" } }, "positions[2] must")
    refused({ positions = one, scales = { 1, 2 } }, "scales has 2 items, but there are 1 copies")
    refused({ positions = one, scale_range = 2 }, "scale_range must be a list of two")
    refused({ positions = one, collide = true }, "cannot collide")
    refused({ positions = one, static = false }, "always static")
    refused({ positions = one, levels = "many" }, 'levels must be "auto" or a list')
    refused({ positions = one, levels = { { distance = 5 } } }, "in levels[1], it needs just one of")
    local backward = { { distance = 5, detail = 0.5 }, { distance = 4, detail = 0.1 } }
    refused({ positions = one, levels = backward }, "more than the 5 m")
    scatter({ count = 600000, area = { 1, 1, 1 } }):remove()
    refused({ count = 600000, area = { 1, 1, 1 } }, "1200000 instances")
    -- stylua: ignore
    fails(function() stage:prop("p", { shape = "box", levels = "auto" }) end, "only a static prop has levels")
  end)
end)

scrim.test("a model's instances lie in their node's space, static or moving", function()
  local apart = open(function(stage)
    for index, position in ipairs({ { -2, 0, 0 }, { 0, 0, 0 }, { 2, 1, 0 } }) do
      stage:prop("p" .. index, { model = RED, position = position, scale = 2 })
    end
  end)
  local static = open(function(stage)
    stage:prop("row", { model = ROW, static = true, collide = true })
  end)
  local moving = open(function(stage)
    stage:prop("row", { model = ROW })
  end, { clip.set({ target = "row", position = keys({ { 0, { 3, 0, 0 } }, { 1, { 0, 0, 0 } } }) }) })
  expect_same(picture(static), picture(apart))
  expect_same(picture(moving, 1), picture(apart))
  expect(select(2, static:find("row"):bounds())).near({ 2.8, 3.1, 0 }, 1e-5)
  expect(static:raycast({ origin = { 2, 1.5, 5 }, direction = { 0, 0, -1 } }).distance).near(5, 1e-5)
end)

scrim.test("authored levels take over at their distances, with culling on or off", function()
  local stage = open(function(stage)
    local levels = { { distance = 4, model = GREEN }, { distance = 8, visible = false } }
    stage:prop("it", { model = RED, scale = 2, position = { 0, -0.5, 0 }, static = true, levels = levels })
  end, nil, { position = keys({ { 0, { 0, 0, 0 } }, { 8, { 0, 0, 40 } } }), look_at = { 0, 0, -1 }, lens = 70 })
  -- The scale and the lens each double the distances.
  local colors = { [15] = { 1, 0, 0 }, [17] = { 0, 1, 0 }, [31] = { 0, 1, 0 }, [33] = { 0.2, 0.2, 0.2 } }
  for metres, color in pairs(colors) do
    local culled, whole = picture(stage, metres / 5), picture(stage, metres / 5, { culling = false })
    local red, green, blue = culled:pixel(64, 36)
    expect(scrim.vec3(red, green, blue)).near(color, 1e-3)
    expect((culled:difference(whole))).equal(0)
  end
end)

scrim.test("many panes of glass are a few draw calls", function()
  local function panes(static)
    return open(function(stage)
      for index = 0, 299 do
        local position = { index % 20 * 0.3 - 3, math.floor(index / 20) * 0.2 - 1, 0 }
        local pane = { shape = "sphere", radius = 0.09, position = position, static = static }
        pane.material = { color = { 1, 0, 0 }, alpha = 0.5 }
        stage:prop("p" .. index, pane)
      end
    end)
  end
  local stage = panes(true)
  expect((picture(stage):difference(picture(panes(false))))).at_most(2e-4)
  expect(stage:stats().instances).equal(300)
  expect(stage:stats().draw_calls).at_most(40)
end)

scrim.test("the view of levels counts a stand-in among them", function()
  local function color(distance)
    local levels = { { distance = distance / 2, detail = 0.5 }, { distance = distance, model = GREEN } }
    local stage = open(function(stage)
      stage:prop("wedge", { model = RED, scale = 2, static = true, levels = levels })
    end)
    local r, g = stage:render({ width = 128, height = 72, view = "levels" }):pixel(64, 36)
    return r > 2 * g and "red" or g > 2 * r and "green" or "yellow"
  end
  expect(color(100)).equal("green")
  expect(color(1)).equal("red")
end)
