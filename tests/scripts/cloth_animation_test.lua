-- The cloth_animation clip.
local scrim = require("scrim")
local support = require("support")
local holds = require("holds_support")
local puppet = require("puppet")
local clip, keys, expect, fails, at = scrim.clip, scrim.keys, scrim.expect, support.fails, support.at

local MODEL = holds.tailed("dancer")
local SPRUNG = holds.tailed("sprung", function(document, bone)
  local joints = {}
  for index, name in ipairs({ "Tail1", "Tail2", "Spur" }) do
    joints[index] = { node = bone[name], stiffness = 0.2, gravityPower = 1 }
  end
  document.extensions = { VRMC_springBone = { specVersion = "1.0", springs = { { name = "tail", joints = joints } } } }
end)

local function hand_over(fields)
  return clip.cloth_animation(holds.with({ target = "mira/tail" }, fields))
end

local function tailed(clips, fields, options)
  local stage = scrim.open(function(stage)
    local mira = stage:actor("mira", holds.with({ model = MODEL }, fields))
    if not mira:parts()[1] then
      mira:cloth("tail", { roots = { "Tail1" }, bend = 1e-4, damping = 4, body = false })
    end
    -- Its twin has no cloth, and shows where the animation alone puts each bone.
    stage:actor("twin", holds.with(holds.with({ model = MODEL }, fields), { springs = false }))
    stage:play(scrim.timeline(clips))
  end, options)
  return stage, stage:find("mira"), stage:find("twin")
end

local function expect_twins(stage, seconds)
  for _, name in ipairs({ "Tail1", "Tail2", "Tail4", "Spur" }) do
    local bone, twin = at(stage, seconds):find("mira"):bone(name), stage:find("twin"):bone(name)
    expect(bone:position()).near(twin:position(), 1e-3)
    expect(bone:rotation()).near(twin:rotation(), 0.02)
  end
end

scrim.test("at full weight its bones are where `animate` would put them, with the same timing fields", function()
  local timing = { animation = "roll", offset = 0.2, speed = keys({ { 0, 0.1 }, { 1, 0.5 } }) }
  for _, fields in ipairs({ {}, { model = SPRUNG }, { scale = { -2, 2, 2 }, rotation = { 10, 70, 0 } } }) do
    local stage = tailed({
      hand_over(holds.with({ target = "mira" }, timing)),
      clip.animate(holds.with({ target = "twin" }, timing)),
      clip.animate({ target = "mira", animation = "forward" }),
      clip.animate({ target = "twin", animation = "forward" }),
      clip.set({ at = 1, target = "stage", time_scale = 0.5 }),
    }, fields)
    for _, seconds in ipairs({ 0.5, 1.5, 0.9, 5 }) do
      expect_twins(stage, seconds)
    end
  end
end)

scrim.test("it plays a file, moves a chain's root, and with no animation follows the actor's own", function()
  local stage = tailed({
    hand_over({ duration = 2, file = holds.tailed("other"), animation = "leave" }),
    clip.animate({ duration = 2, target = "twin", animation = "leave" }),
    hand_over({ at = 3 }),
    clip.animate({ at = 4, target = "mira", animation = "roll" }),
    clip.animate({ at = 4, target = "twin", animation = "roll" }),
  })
  expect_twins(stage, 1.5)
  expect_twins(stage, 4.6)
  expect(stage:duration()).equal(5)
end)

scrim.test("a garment from a file plays its own animations", function()
  local stage = scrim.open(function(stage)
    stage:actor("mira", { model = puppet.path }):wear("tail", { model = MODEL, roots = { "Tail1" }, body = false })
    stage:play(scrim.timeline({ hand_over({ animation = "roll" }) }))
  end)
  expect(at(stage, 1.2):find("mira/tail"):point(2, 2)).near({ 0, 1.1, -0.35 }, 2e-3)
end)

scrim.test("there is no jump from physics, between animations or back, with a blend or with none", function()
  for _, case in ipairs({ { 1, 25 }, { 0, 130 } }) do
    local blend = case[1]
    local stage, mira = tailed({
      hand_over({ at = 3, duration = 6, blend = blend, animation = "roll", offset = 1 }),
      hand_over({ at = 5, duration = 2.5, blend = blend, animation = "flap", offset = 1 }),
    })
    local sharpest, fastest = holds.roughness(stage, function()
      return mira:part("tail"):point(2, 3)
    end, 2.5, 8.5)
    expect(sharpest).at_most(case[2])
    expect(fastest).at_most(blend > 0 and 2.2 or 4)
    expect(at(stage, 4.5) and mira:bone("Spur"):position()).near({ 0, 1.1, -0.35 }, 1e-3)
    expect(at(stage, 6.2) and mira:part("tail"):point(2, 3)).near({ 0.1, 1.1, -0.35 }, 1e-3)
    expect(at(stage, 14) and mira:bone("Tail4"):position().y).at_most(0.5)
  end
end)

scrim.test("a weight between 0 and 1 lies between physics and the pose", function()
  local last = 0
  for _, weight in ipairs({ 0, 0.25, 0.5, 0.75, 1 }) do
    local stage, mira = tailed({ hand_over({ weight = weight }) })
    local rise = (at(stage, 6) and mira:bone("Tail4"):position().y - 0.4) / 0.6
    expect(rise).near(weight, 0.2)
    expect(rise).at_least(last)
    last = rise
  end
end)

scrim.test("a collider stays on top, unless `collide` is false", function()
  for _, collide in ipairs({ true, false }) do
    local stage, mira = tailed({
      hand_over({ collide = collide }),
      clip.collider({ at = 1, blend = 1, shape = "sphere", radius = 0.1, position = { 0, 0.95, -0.55 } }),
    })
    local measure = at(stage, 4) and mira:part("tail"):measure()
    expect(measure.penetration).near(collide and 0 or 0.055, 1e-3)
    expect(measure.speed).at_most(1e-3)
  end
end)

scrim.test("it keeps to its animation and to its speed at any time_scale", function()
  for _, scale in ipairs({ 0.05, 4 }) do
    local stage, mira = tailed({
      clip.set({ at = 0.1, target = "stage", time_scale = scale }),
      hand_over({ duration = 0.3, animation = "roll", speed = 0.5 }),
      clip.animate({ target = "twin", animation = "roll", speed = 0.5 }),
    })
    expect_twins(stage, 0.25)
    -- The spur's tip is 0.2 m from the axis, and turns by 45 degrees a second.
    expect(mira:part("tail"):measure().speed).near(0.2 * math.pi / 4, 0.02)
  end
end)

scrim.test("it seeks exactly, in a loop that is paused and jumps", function()
  holds.seeks_exactly(function(options)
    return scrim.open(function(stage)
      stage:actor("mira", { model = SPRUNG })
      local playback = stage:play(scrim.timeline({
        hand_over({ at = 0.1, duration = 1, blend = 0.3, animation = "roll", loop = true, speed = 2, weight = 0.8 }),
        hand_over({ at = 0.6, duration = 0.3, collide = false }),
      }), { loop = true })
      stage:wait(0.4)
      playback:pause()
      stage:wait(0.2)
      playback:resume()
      playback:jump(0.2)
      stage:wait(2)
    end, options)
  end, 2.5)
end)

scrim.test("an animation that cannot move the cloth is refused", function()
  local target = "mira/tail"
  fails(function() tailed({ clip.cloth_animation({ target = target, animation = "raise" }) }) end, "moves no bone")
  fails(function() tailed({ clip.cloth_animation({ target = target, animation = "rol" }) }) end, 'did you mean "roll"?')
  fails(function() holds.hanging({ clip.cloth_animation({ target = "it", animation = 1 }) }) end, "has no bones")
  fails(function() clip.cloth_animation({ target = target, speed = 2 }) end, "speed needs an `animation`")
  fails(function() tailed({ clip.cloth_animation({ target = "mira/head" }) }) end, "target must be a cloth")
end)
