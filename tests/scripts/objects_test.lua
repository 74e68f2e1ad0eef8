-- Making, reading, changing and removing objects.
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect, fails, vec3 = scrim.clip, scrim.keys, scrim.expect, support.fails, scrim.vec3

scrim.test("a child's place is its parent's, scaled, turned and moved", function()
  local stage = scrim.open(function(stage)
    local arm = stage:node("arm", { position = { 1, 2, 3 }, rotation = { 0, 90, 0 }, scale = 2 })
    stage:node("hand", { parent = arm, position = vec3(0, 0, 1), rotation = { 90, 0, 0 } })
  end)
  local hand = stage:find("hand")
  expect(hand:position()).near({ 3, 2, 3 }, 1e-6)
  expect(hand:rotation() * vec3(0, 1, 0)).near({ 1, 0, 0 }, 1e-6)
  expect({
    hand.name, hand:get("parent"), hand:get("position"), tostring(hand),
  }).equal({ "hand", "arm", { 0, 0, 1 }, 'node "hand"' })
  assert(rawequal(hand, stage:find("hand")))
end)

scrim.test("a position far from the origin keeps its millimetres", function()
  local stage = support.playing({ far = { position = { 500000.001, 0, 0 } } }, {})
  expect(stage:find("far"):position().x).equal(500000.001)
end)

scrim.test("get gives each type in a form that set takes", function()
  scrim.open(function(stage)
    local lamp = stage:light("lamp", { type = "spot", color = "#ff8000" })
    expect({ lamp:get("type"), lamp:get("shadow"), lamp:get("range") == nil }).equal({ "spot", false, true })
    expect(lamp:get("color")).near({ 1, 0.21586, 0 }, 1e-5)
    local cloth = stage:cloth("cloth", { strands = support.sheet(1, 2, 1), bend = { root = 2, tip = 1 }, drag = 3 })
    expect({ cloth:get("twist"), cloth:get("drag") }).equal({ { root = 2, tip = 1 }, 3 })
    local box = stage:prop("box", { shape = "box", material = { roughness = 0.25 } })
    box:set({ material = { metallic = 1 } })
    local material = box:get("material")
    expect({ material.roughness, material.metallic }).equal({ 0.25, 1 })
    box:set({ material = material, rotation = lamp:get("rotation") })
    expect(stage:get("gravity")).equal({ 0, -9.81, 0 })
  end)
end)

scrim.test("a set applies at once, and counts as a clip that starts on its tick", function()
  local stage = scrim.open(function(stage)
    local box = stage:node("box")
    stage:play(scrim.timeline({
      clip.set({ at = 0, target = box, position = { 1, 0, 0 } }),
      clip.set({ at = 2, duration = 1, target = box, position = { 3, 0, 0 } }),
    }))
    stage:wait(1)
    box:set({ position = { 2, 0, 0 } })
    expect(box:position().x).equal(2)
    stage:wait(3)
    box:set({ position = keys({ { 0, { 4, 0, 0 } }, { 2, { 6, 0, 0 } } }), duration = 2 })
  end)
  support.follows(stage, function()
    return stage:find("box"):position().x
  end, { { 0.5, 1 }, { 1, 2 }, { 2.5, 3 }, { 3, 2 }, { 5, 5 }, { 6, 2 } })
end)

scrim.test("removing takes the descendants, and frees the name for another object", function()
  local first, child
  local stage = scrim.open(function(stage)
    first = stage:node("door", { position = { 1, 0, 0 } })
    child = stage:node("knob", { parent = "door" })
    stage:play(scrim.timeline({ clip.set({ at = 0, target = "door", scale = 3 }) }))
    stage:wait(1)
    first:remove()
    stage:node("door", { position = { 2, 0, 0 } })
  end)
  stage:seek(1)
  local second = stage:find("door")
  expect({
    first:exists(), child:exists(), first.name, second:get("scale"),
  }).equal({ false, false, "door", { 1, 1, 1 } })
  fails(function() child:position() end, '"knob" was removed at 1 s')
  stage:seek(0)
  assert(stage:find("door") == first and child:exists())
  fails(function() second:position() end, "is not made until 1 s")
end)

scrim.test("a set can give another parent for a while, but not make a ring", function()
  local stage = support.playing({ a = { position = { 5, 0, 0 } }, b = { position = { 1, 0, 0 } } }, {
    clip.set({ at = 1, duration = 1, target = "b", parent = "a" }),
  })
  support.follows(stage, function()
    return stage:find("b"):position().x
  end, { { 0, 1 }, { 1, 6 }, { 2, 1 } })
  fails(function() scrim.open(function(s) s:node("a"):set({ parent = s:node("b", { parent = "a" }) }) end) end, "ring")
end)

scrim.test("an object keeps its stage alive, and a stage its timelines", function()
  local box = scrim.open(function(stage)
    stage:node("box")
    stage:play(scrim.timeline({ clip.set({ target = "box", position = keys({ { 0, { 7, 0, 0 } } }) }) }))
  end):find("box")
  collectgarbage()
  collectgarbage()
  expect(box:position().x).equal(7)
end)

scrim.test("a refused call changes nothing", function()
  local function hash(with_mistakes)
    return scrim.open(function(stage)
      local box = stage:node("box")
      if with_mistakes then
        assert(not pcall(stage.cloth, stage, "flag", { strands = { { { 0, 0, 0 } } } }))
        assert(not pcall(box.set, box, { position = { 1, 0, 0 }, scale = "big" }))
        local good, bad = clip.set({ target = "box", scale = 2 }), clip.animate({ target = "box" })
        assert(not pcall(stage.play, stage, scrim.timeline({ good, bad })))
      end
      stage:cloth("flag", { strands = support.sheet(2, 3, 0.1) })
    end):hash()
  end
  expect(hash(true)).equal(hash(false))
end)

scrim.test("mistakes in fields are named", function()
  local loop, open = {}, scrim.open
  loop.position = loop
  fails(function() open(function(s) s:node({}) end) end, "its name", "a table")
  fails(function() open(function(s) s:node("a/b") end) end, '"/"')
  fails(function() open(function(s) s:node("stage") end) end, "the stage itself")
  fails(function() open(function(s) s:node("a", 3) end) end, "the fields must be")
  fails(function() open(function(s) s:node("a", { position = { 1, nil, 3 } }) end) end, "position[2] is nil")
  fails(function() open(function(s) s:node("a", { position = { [0] = 1 } }) end) end, "counted from 1")
  fails(function() open(function(s) s:node("a", { position = print }) end) end, "position cannot be a function")
  fails(function() open(function(s) s:node("a", loop) end) end, "hold itself")
  fails(function() open(function(s) s:node("a", { parent = "x\0y" }) end) end, "zero byte")
  fails(function() open(function(s) s:node("a", { parent = "nobody" }) end) end, 'no object "nobody"')
  fails(function() open(function(s) s:prop("a", { shape = "box", radius = 1 }) end) end, "a box has no radius")
  fails(function() open(function(s) s:prop("a", { shape = "cube" }) end) end, "sphere")
  fails(function() open(function(s) s:light("a"):set({ type = "sun" }) end) end, "cannot change")
  fails(function() open(function(s) s:node("a"):get("postion") end) end, 'did you mean "position"')
  fails(function() open(function(s) s:node("a").visible = false end) end, ":set(")
  fails(function() open(function(s) s:node("a"):wear("cape") end) end, 'has no "wear"')
  fails(function() open(function(s) s:set({ environment = "sky.hdr" }) end) end, "sky.hdr")
end)

scrim.test("a table that holds another many times over is refused before it fills memory", function()
  local data = { 1 }
  for _ = 1, 30 do
    data = { data, data }
  end
  fails(function() clip.event({ name = "big", data = data }) end, "which is the limit")
end)
