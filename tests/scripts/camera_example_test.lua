-- scripts/examples/camera.lua shows what its comments say.
local scrim = require("scrim")
local support = require("support")
local at, expect = support.at, scrim.expect

local stage = scrim.open("../../scripts/examples/camera.lua")
local camera = stage:camera()

-- The camera's greatest acceleration.
local function jolt(from, to)
  local most, last, before = 0, nil, nil
  for tick = from * 60, to * 60 do
    local position = at(stage, tick / 60):camera():position()
    most = before and math.max(most, (position - last * 2 + before):length() * 3600) or 0
    last, before = position, last
  end
  return most
end

scrim.test("damping takes the jolts out of a follow", function()
  expect(jolt(1, 2)).at_least(20)
  expect(jolt(4, 5)).at_most(jolt(1, 2) / 8)
end)

scrim.test("the focus goes from him to her, and she stays in the picture through the blend", function()
  for _, case in ipairs({ { 6.5, "ren/head" }, { 8, "mira/head" }, { 10.25, "mira/head" } }) do
    stage:seek(case[1])
    expect(camera:get("focus")).near(select(3, camera:project(case[2])), 0.1)
  end
  for tick = 9 * 60, 12 * 60, 5 do
    local x, y = at(stage, tick / 60):camera():project("mira/head")
    expect({ x, y }).near({ 0.5, 0.5 }, 0.25)
  end
end)

scrim.test("it ends in true black, which the linear view never shows", function()
  stage:skip()
  expect({ stage:render({ width = 64 }):mean() }).equal({ 0, 0, 0, 1 })
  expect((stage:render({ width = 64, view = "linear" }):mean())).at_least(0.03)
end)
