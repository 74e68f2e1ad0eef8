-- Carrying cloth through a snap, and onto a body that starts in a pose.
local scrim = require("scrim")
local puppet = require("puppet")
local skirted = require("skirted")
local support = require("support")
local clip, keys, expect, fails, vec3 = scrim.clip, scrim.keys, scrim.expect, support.fails, scrim.vec3
local at, worst, apart = support.at, skirted.worst, skirted.apart
local script, open = skirted.script, skirted.open

local function parts(stage)
  return stage:find("mira"):parts()
end

local function rope(stage, name, fields)
  fields = fields or {}
  fields.strands, fields.parent = support.sheet(1, 17, 0.03), fields.parent or "root"
  return stage:cloth(name, fields)
end

local function hung(stage)
  stage:node("root", {})
  rope(stage, "it", { drag = 2 })
end

local function kick(time, degrees)
  return clip.set({ at = time, target = "mira/left_upper_leg", rotation = { -(degrees or 85), 0, 0 } })
end

local function blend(time, target)
  return clip.blend_pose({ at = time, target = target or "mira" })
end

-- Cloth that a raised leg has not gone through lies over it.
local function over_leg(stage)
  local knee, height = stage:find("mira"):bone("left_lower_leg"):position(), -math.huge
  for _, strand in ipairs(stage:find("mira"):part("skirt"):strands()) do
    for _, point in ipairs(strand) do
      if vec3(point.x - knee.x, 0, point.z - knee.z):length() < 0.15 then
        height = math.max(height, point.y - knee.y)
      end
    end
  end
  return height > 0
end

for _, name in ipairs({ "rigged", "dressed" }) do
  scrim.test("a cut that moves and poses a " .. name .. " actor leaves her cloth calm, and over her leg", function()
    local function cut(extra)
      local away = clip.set({ at = 0.2, target = "mira", position = { 30, 2, 0 }, rotation = { 0, 150, 0 } })
      local turn = clip.set({ at = 0.2, target = "mira/head", rotation = { 0, 60, 0 } })
      return at(open(skirted[name], { kick(0.2), away, turn, extra }), 0.2)
    end
    local stage = cut()
    expect(worst(stage, parts(stage), 12).speed).at_least(2.5)
    stage = cut(blend(0.2))
    assert(over_leg(stage))
    local calm = worst(stage, parts(stage), 12)
    expect(calm.speed).at_most(1)
    expect(calm.penetration).at_most(0.004)
  end)

  scrim.test("a " .. name .. " actor who starts in a high kick has her skirt over her leg", function()
    local stage = open(skirted[name], { kick(0, 120) })
    assert(over_leg(stage))
    expect(worst(stage, parts(stage)).penetration).at_most(0.004)
  end)

  scrim.test("snaps of a " .. name .. " actor seek exactly", function()
    local function set_up(stage)
      skirted[name](stage)
      rope(stage, "bystander", { parent = "mira/right_hand" })
      local corners = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { 0.2, 0.6, 0.2 } }
      stage:prop("rock", { shape = "convex", points = corners, collide = true })
    end
    local walk = clip.animate({ target = "mira", animation = "walk", root_motion = true })
    local brief = clip.blend_pose({ at = 0.3, target = "mira", steps = 4 })
    local clips = { walk, kick(0.1), blend(0.1, "mira/skirt"), brief }
    skirted.seeks_exactly(script(set_up, clips), { 30, 19, 18, 17, 7, 6, 5, 26, 0, 11 })
  end)
end

scrim.test("a cape that is put on in mid stride lies over the hind legs", function()
  local stage = open(function(stage)
    local mira = stage:actor("mira", { figure = {} })
    mira:wear("cape", { garment = "cape" })
    mira:bone("left_upper_leg"):set({ rotation = { 55, 0, 0 } })
    mira:bone("right_upper_leg"):set({ rotation = { 55, 0, 0 } })
  end, {})
  local strands = parts(stage)[1]:strands()
  local middle = strands[math.ceil(#strands / 2)]
  expect(middle[#middle].z).at_most(-0.55)
  expect(worst(stage, parts(stage)).penetration).at_most(0.005)
end)

scrim.test("what a limb carries goes along its arc, and not along the chord", function()
  -- The hand swings from the side, round the front, to the other side. Only the arc meets the rope.
  local function rope_after(extra)
    local stage = open(function(stage)
      stage:actor("mira", { model = puppet.path })
      stage:collider("fan", { shape = "sphere", radius = 0.08, parent = "mira/left_hand", shared = true })
      stage:node("root", { position = { 0.19, 1.65, 0.5 } })
      rope(stage, "it", { damping = 0, gravity = 0, bend = 0 })
    end, { clip.set({ at = 0.1, target = "mira/left_upper_arm", rotation = { 0, -170, 0 } }), extra })
    return (at(stage, 0.1):find("it"):point(1, 8) - vec3(0.19, 1.44, 0.5)):length()
  end
  expect(rope_after()).at_most(1e-4)
  expect(rope_after(blend(0.1, "it"))).at_least(0.05)
end)

scrim.test("a solid, a mesh or a change of shape that snaps across a strand pushes it ahead", function()
  local slab = { { -0.05, -1, -1 }, { 0.05, -1, -1 }, { -0.05, 0, -1 }, { 0.05, 0, -1 } }
  for index = 1, 4 do
    slab[index + 4] = { slab[index][1], slab[index][2], 1 }
  end
  for _, case in ipairs({
    { { shape = "box", size = { 0.1, 1, 2 }, position = { -0.3, -0.7, 0 } }, { position = { 0.1, -0.7, 0 } } },
    { { shape = "convex", points = slab, position = { -0.3, -0.2, 0 } }, { position = { 0.1, -0.2, 0 } } },
    {
      { shape = "capsule", radius = 0.05, from = { -0.3, -0.2, -1 }, to = { -0.3, -0.2, 1 } },
      { from = { 0.1, -0.2, -1 }, to = { 0.1, -0.2, 1 } },
    },
  }) do
    case[2].at, case[2].target = 0.1, "wall"
    local stage = open(function(stage)
      hung(stage)
      stage:collider("wall", case[1])
    end, { clip.set(case[2]), blend(0.1, "it") })
    expect(at(stage, 0.1):find("it"):point(1, 17).x).at_least(0.1)
    expect(worst(stage, { stage:find("it") }, 10).speed).at_most(0.6)
  end
end)

scrim.test("the steps and their length are the author's: together they are the time to settle", function()
  local function left_to_fall(steps, step_time)
    local tilt = clip.set({ at = 0.1, target = "root", rotation = { 0, 0, 80 } })
    local unseen = clip.blend_pose({ at = 0.1, target = "it", steps = steps, step_time = step_time })
    return at(open(hung, { tilt, unseen }), 0.1):find("it"):point(1, 17).x
  end
  expect(left_to_fall(6, 1 / 60)).at_least(0.35)
  expect(left_to_fall(60, 1 / 60)).near(left_to_fall(30, 1 / 30), 0.01)
  expect(left_to_fall(30, 0.1)).at_most(0.05)
end)

scrim.test("cloth goes on with a wearer who keeps moving, and joins one who sets off, with no jolt", function()
  local glide = clip.set({ target = "root", position = keys({ { 0, { 0, 0, 0 } }, { 10, { 30, 0, 0 } } }) })
  local steady, blended = at(open(hung, { glide }), 4), at(open(hung, { glide, blend(4, "it") }), 4)
  for _ = 1, 20 do
    expect(apart(steady:find("it"):strands(), blended:find("it"):strands())).at_most(0.003)
    expect(blended:find("it"):measure().speed).near(3, 0.05)
    steady:step()
    blended:step()
  end
  local off = clip.set({ at = 1, target = "root", position = keys({ { 0, { 0.5, 0, 0 } }, { 1, { 5.5, 0, 0 } } }) })
  local it = at(open(hung, { off, blend(1, "it") }), 1 + 2 / 60):find("it")
  expect(it:point(1, 17).x - it:point(1, 1).x).near(0, 0.01)
end)

scrim.test("cloth that it does not name, and that meets none that it does, keeps its bits", function()
  local function strands(extra)
    local stage = open(skirted.rigged, { kick(0.1), extra })
    return at(stage, 0.3):find("mira"):part("tail"):strands(), stage:find("mira"):part("skirt"):strands()
  end
  local tail, skirt = strands()
  local same_tail, other_skirt = strands(blend(0.1, "mira/skirt"))
  expect(apart(tail, same_tail)).equal(0)
  expect(apart(skirt, other_skirt)).at_least(0.05)
end)

scrim.test("in a change of costume the new part settles, and the old makes room for it, unseen", function()
  local function change(clips)
    local stage = scrim.open(function(stage)
      local mira = stage:actor("mira", { model = puppet.path })
      mira:wear("cape", { garment = "cape" })
      stage:play(scrim.timeline(clips))
      stage:wait(0.1)
      mira:wear("skirt", { garment = "skirt", fabric = "leather", width = 4, warm_up = 0 })
    end)
    return worst(at(stage, 0.1), parts(stage), 20)
  end
  expect(change({}).speed).at_least(1)
  local calm = change({ blend(0.1) })
  expect(calm.speed).at_most(0.3)
  expect(calm.crossings).equal(0)
end)

scrim.test("it follows a cast, an origin, a loop, a change of parent and stopped time", function()
  local snap = { clip.set({ at = 0.5, target = "peg", position = { 0.6, 0, 0 } }), blend(0.5, "cord"), duration = 1 }
  local cast = { peg = "root", cord = "it" }
  local function set_up(stage)
    stage:node("mark", { position = { 0, 0.2, 0 }, rotation = { 0, 90, 0 } })
    hung(stage)
  end
  local stage = open(set_up, snap, { cast = cast, origin = "mark" })
  expect(at(stage, 0.5):find("it"):point(1, 17)).near(vec3(0, -0.28, -0.6), 0.002)
  expect(worst(stage, { stage:find("it") }, 10).speed).at_most(0.05)

  local swing = { clip.set({ target = "root", position = { 0, 0, 0 } }), blend(0, "it"), unpack(snap) }
  swing = scrim.timeline({ duration = 1, unpack(swing) })
  stage = open(hung, { clip.timeline({ timeline = swing, loop = true, speed = 4, duration = 1, cast = cast }) })
  expect(worst(stage, { stage:find("it") }, 55).speed).at_most(0.05)

  stage = open(set_up, { clip.set({ at = 0.5, target = "root", parent = "mark" }), blend(0.5, "it") })
  expect(worst(at(stage, 0.5), { stage:find("it") }, 10).speed).at_most(0.05)

  local tilt = clip.set({ at = 0.5, target = "root", rotation = { 0, 0, 60 } })
  stage = open(hung, { clip.set({ target = "stage", time_scale = 0 }), tilt, blend(0.5, "it") })
  expect(at(stage, 0.5):find("it"):point(1, 17).y).at_most(-0.45)
end)

scrim.test("a jump of the hips alone, or of the scale, is guessed to be a teleport", function()
  for _, case in ipairs({
    { target = "mira/hips", position = { 5, 1, 0 } },
    { target = "mira", scale = 1.8 },
    { target = "mira", scale = 0.5 },
    { target = "mira", scale = { -1, 1, 1 } },
  }) do
    case.at = 0.1
    local stage = open(function(stage)
      skirted.rigged(stage)
      stage:node("root", { position = { 2.5, 1.5, 0 } })
      rope(stage, "curtain", { collide_with = { "mira" } })
    end, { clip.set(case) })
    expect(worst(stage, parts(stage), 20).speed).at_most(1)
    expect(worst(stage, { stage:find("curtain") }).speed).at_most(0.001)
  end
end)

scrim.test("a wrong target, and too much unseen time, are refused", function()
  fails(function() open(hung, { clip.blend_pose({ target = "root" }) }) end, "a cloth or an actor")
  fails(function() clip.blend_pose({ target = "it", steps = 0 }) end, "steps", "1 to 3600")
  fails(function() clip.blend_pose({ target = "it", steps = 3000, step_time = 0.1 }) end, "300 s", "at most 60")
end)
