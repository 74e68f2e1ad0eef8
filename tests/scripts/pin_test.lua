-- The pin clip.
local scrim = require("scrim")
local support = require("support")
local holds = require("holds_support")
local puppet = require("puppet")
local clip, keys, expect, fails, at = scrim.clip, scrim.keys, scrim.expect, support.fails, support.at
local hanging, vec3 = holds.hanging, scrim.vec3

local function pin(fields)
  return clip.pin(holds.with({ target = "it" }, fields))
end

scrim.test("a pin wakes a cloth, takes its tip smoothly along keys, and lets go", function()
  local path = keys({ { 2, { 0.3, -0.1, 0 } }, { 3, { 0, -0.1, 0.3 }, "smooth" } })
  local stage, cloth = hanging({ pin({ at = 4, duration = 5, blend = 1, point = path }) })
  local function tip()
    return cloth:point(1, 17)
  end
  support.follows(stage, tip, {
    { 4, { 0, -0.48, 0 }, 1e-3 },
    { 5, { 0.3, -0.1, 0 }, 1e-3 },
    { 6.5, { 0.15, -0.1, 0.15 }, 1e-3 },
    { 16, { 0, -0.48, 0 }, 1e-3 },
  })
  expect((holds.roughness(stage, tip, 3.5, 8.5))).at_most(30) -- m/s², where a leap of 1 cm would be 36.
end)

scrim.test("a weight holds it part of the way, and a later pin on the same point takes over", function()
  local stage, cloth = hanging({
    pin({ point = { 0.48, 0, 0 }, weight = keys({ { 0, 0.25 }, { 5, 0.5, "step" }, { 10, 1, "step" } }) }),
    pin({ at = 12, duration = 3, blend = 1, point = { 0, 0, 0.3 } }),
  })
  local function height(seconds)
    return at(stage, seconds) and cloth:point(1, 17).y
  end
  expect(height(4.9)).near(-0.4, 0.06)
  expect(height(9.9)).near(-0.24, 0.08)
  expect(height(11.9)).near(0, 1e-3)
  expect(at(stage, 12.5) and cloth:point(1, 17)).near({ 0.24, 0, 0.15 }, 2e-3)
  expect(at(stage, 13.5) and cloth:point(1, 17)).near({ 0, 0, 0.3 }, 1e-3)
end)

scrim.test("several pins hold a sheet, its roots too, and one that is out of reach stretches nothing", function()
  local stage, cloth = hanging({
    pin({ strand = 1, index = 9, point = { 0, -0.1, 0.15 } }),
    pin({ strand = 8, point = { 0.21, -0.3, 1e6 } }),
    pin({ strand = 4, index = 1, point = { 0.09, 0.02, 0 } }),
  }, { strands = support.sheet(8, 17, 0.03), links = "sheet" })
  at(stage, 8)
  expect(cloth:point(1, 9)).near({ 0, -0.1, 0.15 }, 1e-3)
  expect(cloth:point(8, 17)).near({ 0.21, 0, 0.48 }, 0.01)
  expect(cloth:point(4, 1)).near({ 0.09, 0.02, 0 }, 1e-5)
  expect(cloth:measure().stretch).at_most(1e-4)
  expect(cloth:measure().speed).at_most(2e-3)
end)

scrim.test("a pin follows its timeline's cast and origin, and moves a tip that is pinned already", function()
  local inner = scrim.timeline({ clip.pin({ target = "rope", point = { 0, 0, 0.2 } }) })
  local stage, cloth = hanging(
    { clip.timeline({ timeline = inner, duration = 5, cast = { rope = "it" }, origin = "mark" }) },
    { pin_tips = true, scale = 2 },
    function(stage)
      stage:node("mark", { position = { 0, -0.3, 0 }, rotation = { 0, 90, 0 } })
    end
  )
  expect(at(stage, 2) and cloth:point(1, 17)).near({ 0.2, -0.3, 0 }, 1e-3)
end)

scrim.test("a hand holds a model's chain, within its own collider, as the actor walks; and it seeks exactly", function()
  local function open(options)
    return scrim.open(function(stage)
      stage:actor("mira", { model = puppet.tailed }):cloth("tail", { roots = { "Tail1" }, fabric = "hair" })
      stage:play(scrim.timeline({
        clip.animate({ target = "mira", animation = "forward" }),
        clip.reach({ target = "mira/left_hand", point = { "mira/hips", { 0.35, 0.1, -0.2 } } }),
        clip.pin({ at = 0.2, duration = 1.6, blend = 0.3, target = "mira/tail", index = 4, point = "mira/left_hand" }),
      }))
    end, options)
  end
  holds.seeks_exactly(open, 2)
  local mira = at(open(), 1.3):find("mira")
  expect(mira:bone("Tail4"):position() - mira:bone("left_hand"):position()).near(vec3(0, 0, 0), 2e-3)
end)

scrim.test("keys move a pin evenly in fast motion, and fling nothing in slow motion", function()
  for _, scale in ipairs({ 4, 0.002 }) do
    local stage, cloth = hanging({
      pin({ point = keys({ { 1, { -0.2, -0.2, 0 } }, { 2, { 0.2, -0.2, 0 } } }) }),
      clip.set({ at = 1, duration = 1, target = "stage", time_scale = scale }),
    })
    at(stage, 1.6)
    if scale > 1 then
      expect(cloth:point(1, 17)).near({ 0.04, -0.2, 0 }, 1e-3)
      expect(cloth:measure().speed).near(0.4 / scale, 0.02)
    end
    expect(at(stage, 2.1) and cloth:measure().speed).at_most(6)
    expect(at(stage, 3) and cloth:point(1, 17)).near({ 0.2, -0.2, 0 }, 1e-3)
  end
end)

scrim.test("a pin on what is not there is refused", function()
  local p = { 0, 0, 0 }
  fails(function() clip.pin({ target = "it" }) end, 'the field "point" is missing')
  fails(function() hanging({ clip.pin({ target = "it", strand = 2, point = p }) }) end, "strand is 2", "from 1 to 1")
  fails(function() hanging({ clip.pin({ target = "it", index = 18, point = p }) }) end, "index is 18", "from 1 to 17")
  fails(function() hanging({ clip.pin({ target = "it", point = "ti" }) }) end, '"ti"')
  fails(function() hanging({ clip.pin({ target = "stage", point = p }) }) end, "a cloth or one part of an actor")
end)
