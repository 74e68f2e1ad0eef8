-- An actor's blush and sweat, from a script. tests/core/render/marks_test.c measures how they look.
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect = scrim.clip, scrim.keys, scrim.expect

local function portrait(fields, clips)
  fields.figure = {}
  return scrim.open(function(stage)
    stage:set({ environment = { 1, 1, 1 } })
    stage:actor("mira", fields)
    local shot = clip.shot({ position = { 0, 1.5, 0.8 }, look_at = { 0, 1.5, 0 }, lens = 100 })
    stage:play(scrim.timeline({ duration = 9, shot, unpack(clips or {}) }))
  end)
end

local function picture(stage, seconds, view)
  return support.at(stage, seconds):render({ width = 96, height = 96, view = view or "albedo", samples = 1 })
end

scrim.test("blush is one number or three, and reads back as it can be written", function()
  scrim.open(function(stage)
    local mira = stage:actor("mira", { figure = {}, blush = 0.5 })
    expect(mira:get("blush")).equal(0.5)
    mira:set({ blush = { 0.1, 0.2, 0.3 } })
    expect(mira:get("blush").ears).equal(0.2)
    mira:set({ blush = { nose = 1 } })
    expect(mira:get("blush").cheeks).equal(0)
    expect(mira:get("blush").nose).equal(1)
    support.fails(function() mira:set({ blush = { cheek = 1 } }) end, "cheeks = a")
    support.fails(function() mira:set({ sweat = 2 }) end, "from 0 to 1")
  end)
end)

scrim.test("each part of a blush takes keys of its own", function()
  local parts = { ears = keys({ { 0, 0 }, { 4, 1 } }), nose = 0.25 }
  local stage = support.at(portrait({ blush = 1 }, { clip.set({ target = "mira", blush = parts }) }), 2)
  local blush = stage:find("mira"):get("blush")
  expect(scrim.vec3(blush.cheeks, blush.ears, blush.nose)).near({ 0, 0.5, 0.25 }, 1e-9)
  support.fails(function() portrait({}, { clip.set({ target = "mira", blush = { ear = parts.ears } }) }) end, '"ears"')
end)

scrim.test("keyed blush and sweat show what the same constants do, however the moment is reached", function()
  local rising = keys({ { 0, 0 }, { 4, 1 } })
  local keyed = portrait({}, { clip.set({ target = "mira", blush = rising, sweat = rising }) })
  local constant = picture(portrait({ blush = 0.5, sweat = 0.5 }), 2)
  expect(select(2, constant:difference(picture(keyed, 0)))).at_least(0.05)
  picture(keyed, 8)
  expect(select(2, constant:difference(picture(keyed, 2)))).equal(0)
end)

scrim.test("drops fall from a face that is soaked, wherever it has gone, and not from a damp one", function()
  local function drops(sweat, x)
    local stage = portrait({ sweat = sweat }, { clip.set({ at = 0.5, target = "mira", position = { x, 0, 0 } }) })
    local sum, across = 0, 0
    for step = 0, 39 do
      local image = picture(stage, 1.5 + step / 10, "particles")
      for pixel = 0, select(3, image:mean()) > 0 and 96 * 96 - 1 or -1 do
        local _, _, blue = image:pixel(pixel % 96, math.floor(pixel / 96))
        sum, across = sum + blue, across + blue * (pixel % 96 + 0.5) / 96
      end
    end
    return sum, across / sum, stage:camera():project({ x, 1.5, 0.09 })
  end
  local sum, across, chin = drops(1, 0.06)
  expect(sum).at_least(10)
  expect(across).near(chin, 0.03)
  expect((drops(0.5, 0))).equal(0)
end)

scrim.test("editing blush, sweat or an emitter solves no cloth again", function()
  local function write(amount, more)
    return support.write("scene.lua", ([[
      local clip = require("scrim").clip
      return function(stage)
        stage:actor("mira", { figure = {}, blush = %g, sweat = %g }):wear("scarf", { garment = "scarf" })
        stage:emitter("sparks", { parent = "mira/right_hand", rate = %g })
        stage:play(require("scrim").timeline({ duration = 2, %s }))
      end]]):format(amount, amount, amount, more))
  end
  local stage = scrim.open(write(0, ""))
  local hash = support.at(stage, 3):hash()
  local solved = stage:stats().cloth_ticks
  write(1, 'clip.set({ target = "mira", sweat = 0.5 }), clip.set({ target = "sparks", burst = 9 })')
  assert(stage:reload())
  expect(stage:hash()).equal(hash)
  -- It goes on from its last checkpoint.
  expect(stage:stats().cloth_ticks).at_most(solved + 48)
end)

scrim.test("an author's image takes the place of a model's masks", function()
  local path = support.write("masks.png", "")
  local green = scrim.open(function(stage) stage:set({ environment = { 0, 1, 0 } }) end)
  green:render({ width = 4, height = 4, view = "linear" }):save(path)
  local function throat(fields)
    local red, rest = picture(portrait(fields), 0):pixel(48, 56)
    return red / rest
  end
  local masked = { skin_masks = path }
  expect(throat({ blush = 1 })).near(throat({}), 0.01)
  expect(throat({ blush = { cheeks = 1 }, material = masked })).near(throat({}), 0.01)
  expect(throat({ blush = { ears = 1 }, material = masked })).at_least(1.2 * throat({}))
end)
