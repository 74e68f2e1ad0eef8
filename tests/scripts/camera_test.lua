-- Shots, and the camera that a stage has without them.
local scrim = require("scrim")
local support = require("support")
local clip, expect, fails = scrim.clip, scrim.expect, support.fails

local function position(stage)
  return stage:camera():position()
end

scrim.test("a point projects as through a pinhole on a frame 36 mm wide", function()
  local stage = support.playing({ mark = { position = { 1, 0, 0 } } }, {
    clip.shot({ position = { 0, 0, 10 }, look_at = { 0, 0, 0 }, lens = 72 }),
    clip.shot({ at = 1, position = { 0, 0, 10 }, look_at = { 0, 0, 0 }, lens = 72, roll = 90 }),
  })
  local camera = stage:camera()
  expect({ camera:project("mark") }).near({ 0.7, 0.5, 10 }, 1e-5)
  expect({ camera:project({ "mark", { -1, 1, 0 } }) }).near({ 0.5, 0.5 - 0.2 * 16 / 9, 10 }, 1e-5)
  expect({ camera:project({ 0, 1, 0 }, 1) }).near({ 0.5, 0.3, 10 }, 1e-5)
  stage:seek(1)
  expect({ camera:project("mark", 1) }).near({ 0.5, 0.7, 10 }, 1e-5)
  fails(function() camera:project("mrak") end, 'did you mean "mark"')
  fails(function() camera:set({ lens = 50 }) end, "only a shot")
end)

scrim.test("a shot replaces the whole of the one before, blends, and is undone", function()
  local stage = support.playing({}, {
    clip.shot({ position = { 0, 0, 4 }, look_at = { 0, 0, 0 }, lens = 85 }),
    clip.shot({ at = 1, duration = 3, blend = { 1, 0 }, position = { 0, 0, 8 }, look_at = { 0, 0, 0 } }),
  })
  support.follows(stage, position, { { 1, { 0, 0, 4 } }, { 1.5, { 0, 0, 6 } }, { 3, { 0, 0, 8 } }, { 4, { 0, 0, 4 } } })
  expect(support.at(stage, 3):camera():get("lens")).equal(35)
  expect(#stage:active("shot")).equal(1)
end)

scrim.test("a shot follows what it looks at and what carries it", function()
  local stage = support.playing({ car = { rotation = { 0, 90, 0 } }, tree = { position = { 3, 1, -4 } } }, {
    clip.set({ target = "car", position = scrim.keys({ { 0, { 0, 0, 0 } }, { 2, { 8, 0, 0 } } }) }),
    clip.shot({ parent = "car", position = { 0, 1, 1 }, look_at = "tree" }),
  })
  support.follows(stage, position, { { 0, { 1, 1, 0 } }, { 1, { 5, 1, 0 } } })
  expect({ support.at(stage, 1):camera():project("tree") }).near({ 0.5, 0.5, math.sqrt(20) }, 1e-5)
end)

scrim.test("with no shot the camera frames the contents at any size, and passes over a floor", function()
  for _, size in ipairs({ 0.02, 1, 300 }) do
    local centre = scrim.vec3(40, 7, -9) * size
    local stage = scrim.open(function(stage)
      stage:prop("floor", { shape = "box", size = scrim.vec3(100, 0.1, 100) * size })
      stage:prop("box", { shape = "box", size = { size, size, size }, position = centre })
    end)
    local farthest = 0
    for corner = 0, 7 do
      local side = scrim.vec3(corner % 2 - 0.5, math.floor(corner / 2) % 2 - 0.5, math.floor(corner / 4) - 0.5)
      local x, y = stage:camera():project(centre + side * size)
      farthest = math.max(farthest, math.abs(x - 0.5), math.abs(y - 0.5))
    end
    expect(farthest).near(0.4, 0.02)
  end
end)
