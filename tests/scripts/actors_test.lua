-- Bones, animation and garments.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect, fails = scrim.clip, scrim.keys, scrim.expect, support.fails

local function acting(clips, set_up)
  return scrim.open(function(stage)
    local actor = stage:actor("mira", { model = puppet.path })
    if set_up then
      set_up(stage, actor)
    end
    stage:play(scrim.timeline(clips))
  end)
end

local function animate(fields)
  fields.target = "mira"
  return clip.animate(fields)
end

local function hips(stage)
  return stage:find("mira"):bone("hips"):position()
end

local function travel(stage)
  return hips(stage).z
end

scrim.test("a bone answers to its humanoid name, and to its node's", function()
  local mira = acting({}):find("mira")
  assert(mira:bone("left_hand") == mira:bone("LeftHand") and mira:bone("node:Head") == mira:bone("head"))
  expect(mira:bone("left_hand"):position()).near({ 0.7, 1.43, 0 }, 1e-6)
  fails(function() mira:bone("node:head") end, 'did you mean "Head"')
  fails(function() mira:bone("left_hnad") end, 'did you mean "left_hand"')
end)

scrim.test("an animation holds its last pose, and its timeline lasts as long", function()
  local stage = acting({ animate({ at = 1, animation = "forward" }) })
  support.follows(stage, travel, { { 0.5, 0 }, { 2, 1 }, { 9, 2 } })
  expect(stage:duration()).equal(3)
end)

scrim.test("offset, speed, loop and weight", function()
  support.follows(acting({
    animate({ offset = 0.5, speed = 2, loop = true }),
  }), travel, { { 0, 0.5 }, { 1, 0.5 }, { 1.5, 1.5 } })
  support.follows(acting({ animate({ offset = 2, speed = -1, weight = 0.5 }) }), travel, { { 0.5, 0.75 }, { 3, 0 } })
  support.follows(acting({ animate({ speed = -1 }) }), travel, { { 0, 2 }, { 0.5, 1.5 } })
  -- A speed of t has covered t^2 / 2.
  support.follows(acting({ animate({ speed = keys({ { 0, 0 }, { 1, 1 } }) }) }), travel, { { 0.5, 0.125 }, { 2, 1.5 } })
end)

scrim.test("a clip from another file cross-fades over the one before", function()
  local stage = acting({
    animate({ animation = 1 }),
    animate({ at = 1, blend = 1, file = puppet.copy, animation = "sideways" }),
  })
  support.follows(stage, hips, { { 1, { 0, 1, 1 } }, { 1.5, { 0.25, 1, 0.75 } }, { 2, { 1, 1, 0 } } })
end)

scrim.test("a prop rides on a bone, and bounds follow the pose", function()
  local stage = acting({ animate({ animation = "raise" }) }, function(stage, actor)
    stage:prop("ring", { shape = "sphere", radius = 0.1, parent = actor:bone("left_hand"), position = { 0.1, 0, 0 } })
  end)
  stage:seek(1)
  expect(stage:find("ring"):position()).near({ 0.18, 2.05, 0 }, 1e-5)
  expect(stage:find("ring"):bounds()).near({ 0.08, 1.95, -0.1 }, 1e-5)
  expect(select(2, stage:find("mira"):bounds())).near({ 0.22, 2.09, 0.16 }, 1e-5)
end)

scrim.test("a set on a bone lies over an earlier animation", function()
  local stage = acting({
    animate({ animation = "raise" }),
    clip.set({ at = 2, target = "mira/left_upper_arm", rotation = { 0, 0, -90 } }),
  })
  support.follows(stage, function()
    return stage:find("mira"):bone("left_hand"):position()
  end, { { 1.5, { 0.18, 1.95, 0 } }, { 2, { 0.18, 0.91, 0 } } })
end)

scrim.test("a cape hangs from the shoulders of a moving actor, outside the body", function()
  local stage = acting({ animate({}), clip.wind({ direction = { 0, 0, 1 }, speed = 4 }) }, function(_, actor)
    actor:wear("cape", { garment = "cape" })
  end)
  local mira = stage:find("mira")
  local cape = mira:part("cape")
  assert(cape == stage:find("mira/cape") and mira:parts()[1] == cape)
  for _, seconds in ipairs({ 0, 1, 3 }) do
    stage:seek(seconds)
    local strands = cape:strands()
    local middle = strands[math.ceil(#strands / 2)]
    expect(middle[1]).near(mira:bone("neck"):position(), 0.2)
    for index = 2, #middle do
      if middle[index].y > 0.95 and middle[index].y < 1.4 then
        expect(middle[index].z - travel(stage)).at_most(-0.07)
      end
    end
  end
  fails(function() mira:part("cpae") end, 'did you mean "cape"')
end)

scrim.test("mistakes in animating are named", function()
  fails(function() acting({ clip.animate({ target = "mira", animation = "forwrad" }) }) end, 'did you mean "forward"')
  fails(function() acting({ clip.animate({ target = "mira", animation = 4 }) }) end, "3 in all")
  fails(function() acting({ clip.animate({ target = "mira", file = "absent.glb" }) }) end, "absent.glb")
  fails(function() acting({ clip.animate({ target = "mira/head" }) }) end, "must be an actor")
end)
