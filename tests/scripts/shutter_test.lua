-- Motion blur, motion vectors and the choices of `stage:render`, as an author reaches them.
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect, fails = scrim.clip, scrim.keys, scrim.expect, support.fails

local WIDTH, HEIGHT = 120, 12
local GLOW = { color = { 0, 0, 0 }, specular = 0, emissive = { 1, 1, 1 } }

-- The picture is 4 m wide, so the bar is 3 pixels wide and moves 6 a tick.
local function flight(...)
  local clips = { ... }
  return scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 } })
    stage:prop("bar", { shape = "box", size = { 0.1, 2, 0.001 }, material = GLOW })
    stage:prop("unseen", { shape = "sphere", radius = 1, position = { 0, 0, 20 } })
    stage:play(scrim.timeline({
      clip.set({ target = "bar", position = keys({ { 0, { -11.002, 0, 0 } }, { 2, { 12.998, 0, 0 } } }) }),
      unpack(clips),
    }))
  end)
end

local function shot(at, shutter, height)
  local y = height or 0
  return clip.shot({ at = at, position = { 0, y, 4 }, look_at = { 0, y, 0 }, lens = 36, shutter = shutter })
end

local function render(stage, fps)
  return stage:render({ width = WIDTH, height = HEIGHT, view = "linear", fps = fps })
end

-- How many pixels the middle of the bar's light lags behind where it is at 1 s.
local function lag(stage, fps)
  stage:seek(1)
  local image, sum, moment = render(stage, fps), 0, 0
  for x = 0, WIDTH - 1 do
    local light = image:pixel(x, HEIGHT / 2)
    sum, moment = sum + light, moment + light * (x + 0.5)
  end
  expect(sum).near(3, 0.2)
  return 90 - moment / sum
end

scrim.test("a streak is as long as the shutter is open, and ends on the frame's time", function()
  expect(lag(flight(shot(0)), nil)).near(0, 0.2)
  expect(lag(flight(shot(0)), 30)).near(3, 0.3)
  expect(lag(flight(shot(0)), 12)).near(7.5, 0.3)
  expect(lag(flight(shot(0, 0)), 12)).near(0, 0.2)
  local keyed = flight(shot(0, keys({ { 0, 180 }, { 2, 360 } })))
  expect(lag(keyed, 12)).near(11.25, 0.4)
  expect(keyed:camera():get("shutter")).near(270, 1e-6)
  fails(function() shot(0, 400) end, "shutter")
end)

scrim.test("the shutter does not reach back past a cut", function()
  expect(lag(flight(shot(0), shot(1, 360, 0.2)), 12)).near(0, 0.2)
  expect(lag(flight(shot(0), shot(58 / 60, 360, 0.2)), 12)).near(6, 0.3)
end)

scrim.test("a blurred picture is the same however it is reached", function()
  local played, sought = flight(shot(0), shot(58 / 60)), flight(shot(0), shot(58 / 60))
  for tick = 54, 60, 2 do
    played:seek(tick / 60)
    render(played, 12)
  end
  sought:seek(1.5)
  render(sought, 12)
  sought:seek(1)
  local _, largest = render(played, 12):difference(render(sought, 12))
  expect(largest).equal(0)
end)

scrim.test("cloth has motion vectors of its own", function()
  local stage = scrim.open(function(stage)
    local function strand(y) return { { 0, y, 0 }, { 0.4, y, 0 }, { 0.8, y, 0 } } end
    stage:cloth("flag", { strands = { strand(0.7), strand(1) }, links = "sheet", warm_up = 0, bend = 0 })
    stage:play(scrim.timeline({ duration = 1, shot(0, nil, 0.5) }))
  end)
  local function point()
    local flag = stage:find("flag")
    return stage:camera():project((flag:point(1, 2) + flag:point(2, 2)) / 2)
  end
  stage:seek(0.2)
  local _, before = point()
  stage:step()
  local x, y = point()
  local _, green = stage:render({ width = 160, height = 90, view = "motion" }):pixel(x * 160, y * 90)
  expect(y - before).at_least(0.002)
  expect(green).near(0.5 - 30 * (y - before) * 9 / 16, 0.03)
end)

scrim.test("features override the stage's optimisations", function()
  local function instances(stage, features)
    stage:render({ height = 9, samples = 1, features = features })
    return stage:stats().instances
  end
  local stage = flight(shot(0), clip.set({ at = 1, target = "stage", culling = false }))
  stage:seek(0.9)
  expect(instances(stage)).equal(1)
  expect(instances(stage, { culling = false })).equal(2)
  stage:seek(1)
  expect(instances(stage, { penumbra = false })).equal(2)
  expect(instances(stage, { culling = true })).equal(1)
  stage:render({ height = 9, view = "depth" })
  expect(stage:stats().instances).equal(2)
  fails(function() stage:render({ quality = "fnal" }) end, "final")
end)

scrim.test("every view of an empty stage is a picture, whatever was drawn before", function()
  local empty = scrim.open(function(stage) stage:set({ environment = { 0.2, 0.2, 0.2 } }) end)
  local full = scrim.open(function(stage) stage:prop("ball", { shape = "sphere", radius = 1 }) end)
  local _, message = pcall(empty.render, empty, { view = "?" })
  local count = 0
  for view in message:match("are: (.*)"):gmatch("[%l_]+") do
    local fields = { width = 16, height = 16, view = view }
    local first = empty:render(fields)
    full:render({ width = 16, height = 16, samples = 1 })
    full:render(fields)
    local _, largest = first:difference(empty:render(fields))
    expect(view .. " " .. largest).equal(view .. " 0")
    expect((first:mean())).near(0.5, 0.5)
    count = count + 1
  end
  expect(count).at_least(18)
end)
