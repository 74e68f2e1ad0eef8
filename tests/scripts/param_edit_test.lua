-- The param_edit clip, and tears.
local scrim = require("scrim")
local support = require("support")
local holds = require("holds_support")
local puppet = require("puppet")
local clip, keys, expect, fails, at = scrim.clip, scrim.keys, scrim.expect, support.fails, support.at
local hanging = holds.hanging

local function edit(fields)
  return clip.param_edit(holds.with({ target = "it" }, fields))
end

scrim.test("an edit takes keys and tapers, blends, and is undone", function()
  local stage, cloth = hanging({
    edit({ at = 1, duration = 4, blend = 1, drag = keys({ { 1, 2 }, { 3, 4 } }), damping = { root = 5, tip = 9 } }),
    clip.wind({ direction = { 1, 0, 0 }, speed = 2 }),
  })
  support.follows(stage, function()
    return cloth:get("drag")
  end, { { 0.5, 0 }, { 1.5, 1 }, { 3, 3 }, { 4.5, 2 }, { 5, 0 } })
  at(stage, 1.5)
  expect(cloth:get("damping")).equal({ root = 4, tip = 6 })
  at(stage, 4)
  expect(cloth:point(1, 17).x / -cloth:point(1, 17).y).near(4 * 2 / 9.81, 0.12)
  at(stage, 12)
  expect(cloth:point(1, 17).x).near(0, 1e-3)
end)

scrim.test("a fabric is the same as one that the cloth was made of, but for the fields beside it", function()
  local stage, cloth = hanging({ edit({ at = 1, duration = 2, blend = 0.5, fabric = "leather", friction = 2 }) }, {
    type = "tail",
    color = { 1, 0, 0 },
  }, function(stage)
    stage:cloth("model", { strands = support.sheet(1, 3, 0.1), fabric = "leather" })
  end)
  local model = stage:find("model")
  at(stage, 1.25)
  expect(cloth:get("density")).near((0.03 + model:get("density")) / 2, 1e-6)
  at(stage, 2)
  for _, field in ipairs({ "fabric", "density", "bend", "twist", "drag", "lift", "radius" }) do
    expect(cloth:get(field)).equal(model:get(field))
  end
  expect({ cloth:get("friction"), cloth:get("type") }).equal({ 2, "tail" })
  at(stage, 3)
  expect(cloth:get("bend")).equal(1e-6)
end)

scrim.test("a limit that was off blends in from none", function()
  local stage, cloth = hanging({
    edit({ at = 1, duration = 3, blend = 1, max_distance = 0.02, max_speed = 2, stretch = 0.5 }),
    clip.wind({ direction = { 1, 0, 0 }, speed = 5 }),
  }, { drag = 2, warm_up = 3 })
  at(stage, 1.25)
  expect({ cloth:get("max_distance"), cloth:get("max_speed"), cloth:get("stretch") }).near({ 0.725, 8, 2 }, 1e-4)
  expect(cloth:point(1, 17).x).at_least(0.3)
  at(stage, 2.9)
  expect(cloth:point(1, 17).x).at_most(0.025)
end)

scrim.test("edits of an actor, edits of its part and sets lie in the order of their starts", function()
  local stage = scrim.open(function(stage)
    local mira = stage:actor("mira", { model = puppet.tailed })
    mira:cloth("tail", { roots = { "Tail1" } })
    mira:cloth("flaps", { roots = { "FlapA", "FlapB" } })
    stage:play(scrim.timeline({
      clip.param_edit({ at = 1, duration = 5, target = "mira", damping = 2 }),
      clip.set({ at = 2, duration = 3, target = "mira/tail", damping = 3 }),
      clip.param_edit({ at = 3, duration = 1, target = "mira/tail", damping = 4 }),
    }))
  end)
  support.follows(stage, function()
    return { stage:find("mira/tail"):get("damping"), stage:find("mira/flaps"):get("damping") }
  end, { { 0, { 1, 1 } }, { 1, { 2, 2 } }, { 2, { 3, 2 } }, { 3, { 4, 2 } }, { 4, { 3, 2 } }, { 6, { 1, 1 } } })
end)

scrim.test("a tear outlasts its clip and a hiding, wakes the cloth, and its piece lands far below", function()
  local stage, cloth = hanging({
    edit({ at = 4, duration = 0.1, tear = { row = 8, strands = { 1, 3 } } }),
    clip.set({ at = 12, duration = 1, target = "it", visible = false }),
  }, { strands = support.sheet(3, 17, 0.03), damping = 1 }, function(stage)
    stage:collider("floor", { shape = "box", size = { 4, 1, 4 }, position = { 0, -8.5, 0 } })
  end)
  for _, case in ipairs({ { 3.9, 0, -0.24 }, { 11, 2, -7.995 }, { 20, 2, -7.995 }, { 3.9, 0, -0.24 } }) do
    at(stage, case[1])
    expect({ cloth:measure().torn, cloth:point(1, 9).y }).near({ case[2], case[3] }, 0.002)
    expect({ cloth:point(2, 17).y, cloth:point(3, 8).y }).near({ -0.48, -0.21 }, 1e-3)
    expect(cloth:measure().stretch).at_most(1e-3)
    expect(cloth:measure().edge_penetration).at_most(1e-3)
  end
end)

scrim.test("a jump past a tear tears, and one at the very start does not fall in the warm-up", function()
  local stage = scrim.open(function(stage)
    stage:cloth("it", { strands = support.sheet(2, 17, 0.03) })
    local playback = stage:play(scrim.timeline({
      duration = 9,
      edit({ tear = { row = 4, strands = { 1 } } }),
      edit({ at = 3, duration = 1, tear = { row = 4 } }),
    }))
    stage:wait(1)
    playback:jump(8)
  end)
  expect(at(stage, 0.05):find("it"):point(1, 17).y).near(-0.49, 0.01)
  expect({ at(stage, 0.9):find("it"):measure().torn, at(stage, 1):find("it"):measure().torn }).equal({ 1, 2 })
end)

-- How many of the picture's pixels are not the background's, between two heights.
local function covered(stage, low, high)
  local image, count = stage:render({ width = 128, height = 128, view = "linear" }), 0
  local _, top = stage:camera():project({ 0, high, 0 }, 1)
  local _, bottom = stage:camera():project({ 0, low, 0 }, 1)
  for y = math.ceil(top * 128), math.floor(bottom * 128) do
    for x = 48, 79 do
      count = count + (image:pixel(x, y) > 0.01 and 1 or 0)
    end
  end
  return count
end

-- An unseen puppet with a chain of boxes on its head, each joined to the last by a triangle.
local function bannered()
  local bones = { { "Root", nil, { 0, 1.1, 0 }, { 0, 1.1, 0 }, { 0.01, 0.01, 0.01 } } }
  for _, bone in ipairs(puppet.BONES) do
    bones[#bones + 1] = { bone[1], bone[2] or "Root", bone[3], bone[4], { 1e-4, 1e-4, 1e-4 } }
  end
  for joint = 1, 6 do
    local y, above = 2.1 - 0.1 * joint, joint > 1 and "Band" .. joint - 1 or nil
    bones[#bones + 1] = { "Band" .. joint, above or "Head", { 0, y, 0 }, { 0, y - 0.05, 0 }, { 0.1, 0.04, 0.01 } }
    bones[#bones].beside = joint > 1 and above or nil
  end
  return bones
end

scrim.test("nothing is drawn across the gap, in a generated mesh, a model's or a garment's from a file", function()
  local banner = puppet.write("banner", bannered())
  local strands = support.sheet(4, 7, 0.1)
  local makers = {
    function(stage)
      return stage:cloth("it", { strands = strands, links = "sheet", position = { -0.15, 2, 0 } })
    end,
    function(stage)
      return stage:cloth("it", { strands = strands, radius = 0.03, position = { -0.15, 2, 0 } })
    end,
    function(stage)
      return stage:actor("a", { model = banner }):cloth("it", { roots = { "Band1" }, body = false })
    end,
    function(stage)
      local actor = stage:actor("a", { model = puppet.write("bare", { unpack(bannered(), 1, 18) }) })
      return actor:wear("it", { model = banner, roots = { "Band1" }, body = false, drag = 0, damping = 1 })
    end,
  }
  for _, make in ipairs(makers) do
    local stage = scrim.open(function(stage)
      stage:light("sun", { type = "sun", direction = { 0, 0, -1 }, shadow = false })
      stage:play(scrim.timeline({
        clip.shot({ position = { 0, 1.2, 3 }, look_at = { 0, 1.2, 0 }, lens = 55 }),
        clip.param_edit({ at = 0.1, target = make(stage).name, tear = { row = 3 } }),
      }))
    end)
    expect(covered(at(stage, 0), 1.4, 1.64)).at_least(50)
    expect(covered(at(stage, 0.5), 1.2, 1.64)).equal(0)
    expect(covered(stage, 1.75, 2)).at_least(50)
    expect(covered(stage, 0.6, 1.1)).at_least(50)
    expect(covered(at(stage, 0), 1.4, 1.64)).at_least(50)
  end
end)

scrim.test("the bone before a tear does not turn after the piece that has left", function()
  local stage = scrim.open(function(stage)
    stage:actor("mira", { model = puppet.tailed }):cloth("tail", { roots = { "Tail1" }, bend = 10 })
    stage:play(scrim.timeline({ clip.param_edit({ at = 0.1, target = "mira", tear = { row = 3 } }) }))
  end)
  local mira = at(stage, 1):find("mira")
  expect(mira:bone("Tail4"):position().y).at_most(-1)
  expect(mira:bone("Tail3"):rotation()).near(scrim.quat({ 0, 0, 0 }), 0.01)
end)

scrim.test("a skirt that is torn off slides down its petticoat, and seeks exactly", function()
  local function open(options)
    return scrim.open(function(stage)
      stage:collider("floor", { shape = "plane" })
      stage:actor("mira", { model = puppet.path }):wear("skirt", { garment = "skirt", petticoat = true, warm_up = 0.5 })
      stage:play(scrim.timeline({
        clip.param_edit({ at = 0.1, duration = 1, blend = 0.3, target = "mira", fabric = "denim" }),
        clip.param_edit({ at = 0.2, target = "mira/skirt", tear = { row = 8, strands = { 1, 2, 3, 4 } } }),
        clip.param_edit({ at = 0.4, target = "mira/skirt", tear = { row = 8 } }),
      }))
    end, options)
  end
  holds.seeks_exactly(open, 1)
  local skirt = at(open(), 2.5):find("mira/skirt")
  expect({ skirt:measure().torn, skirt:measure().crossings }).equal({ 48, 0 })
  expect(skirt:point(1, 16).y).near(0.02, 0.02)
end)

scrim.test("what cannot be edited or torn is refused by name", function()
  local target = "it"
  fails(function() clip.param_edit({ target = target, links = "ring" }) end, "links cannot change once")
  fails(function() clip.param_edit({ target = target, length = 1 }) end, "length cannot change")
  fails(function() clip.param_edit({ target = target, position = { 0, 0, 0 } }) end, "change it with a set clip")
  fails(function() clip.param_edit({ target = target, dampnig = 1 }) end, 'did you mean "damping"?')
  fails(function() clip.param_edit({ target = target, fabric = "slik" }) end, 'did you mean "silk"?')
  fails(function() clip.param_edit({ target = target, tear = 8 }) end, "tear must be { row = n }")
  fails(function() clip.param_edit({ target = target, tear = {} }) end, 'in tear, the field "row" is missing')
  fails(function() clip.param_edit({ target = target, tear = { row = 0 } }) end, "in tear, row must be")
  fails(function() clip.param_edit({ target = target, tear = { row = 1, strands = { 1.5 } } }) end, "whole numbers")
  fails(function() hanging({ clip.param_edit({ target = target, tear = { row = 17 } }) }) end, "more than 17 points")
  local second = { row = 2, strands = { 2 } }
  fails(function() hanging({ clip.param_edit({ target = target, tear = second }) }) end, "strands has 2", "from 1 to 1")
  fails(function() hanging({ clip.param_edit({ target = "stage", bend = 1 }) }) end, "target must be a cloth")
end)
