-- The collider clip.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect, fails = scrim.clip, scrim.keys, scrim.expect, support.fails

local RADIUS = 0.01

local function add_rope(stage, name, fields)
  fields = fields or {}
  fields.strands = fields.strands or support.sheet(1, 21, 0.025)
  fields.bend, fields.damping, fields.radius, fields.friction = 1e-7, 5, RADIUS, 0
  return stage:cloth(name, fields)
end

-- Half a metre of rope that hangs from the origin. `set_up` may give the options of `play`.
local function hanging(clips, set_up)
  local stage = scrim.open(function(stage)
    add_rope(stage, "rope")
    stage:play(scrim.timeline(clips), set_up and set_up(stage))
  end)
  return stage, stage:find("rope")
end

local function leftmost(rope)
  local least = math.huge
  for _, point in ipairs(rope:strands()[1]) do
    least = math.min(least, point.x)
  end
  return least
end

-- The worst speed and penetration from the playhead to this time.
local function worst_until(stage, rope, seconds)
  local speed, depth = 0, 0
  while stage:time() < seconds do
    stage:step()
    local measure = rope:measure()
    speed, depth = math.max(speed, measure.speed), math.max(depth, measure.penetration)
  end
  return speed, depth
end

-- A diamond that stands on a corner, with its middle at x = 1 in its own space.
local DIAMOND = { { 0.85, 0, 0 }, { 1, 0.15, 0 }, { 1.15, 0, 0 }, { 1, -0.15, 0 } }
local POINTS, TRIANGLES = {}, { { 1, 2, 3 }, { 1, 3, 4 }, { 5, 7, 6 }, { 5, 8, 7 } }
for index, corner in ipairs(DIAMOND) do
  local next = index % 4 + 1
  POINTS[index], POINTS[index + 4] = { corner[1], corner[2], -0.3 }, { corner[1], corner[2], 0.3 }
  table.insert(TRIANGLES, { index, index + 4, next + 4 })
  table.insert(TRIANGLES, { index, next + 4, next })
end

-- Each reaches 10 cm past the rope's line, toward -X.
local function shapes()
  local beside, far = { 0.05, -0.3, 0 }, { -0.95, -0.3, 0 }
  return {
    { shape = "sphere", radius = 0.15, position = beside },
    { shape = "capsule", radius = 0.15, from = { 1, 0, -1 }, to = { 1, 0, 1 }, position = far },
    { shape = "box", size = { 0.2121, 0.2121, 1 }, position = beside, rotation = { 0, 0, 45 } },
    { shape = "plane", normal = { -1, 0.2, 0 }, position = { 0.0001, 0.0, 0 } },
    { shape = "convex", points = POINTS, position = far },
    { shape = "mesh", points = POINTS, triangles = TRIANGLES, position = far },
  }
end

scrim.test("a blend grows each shape and shrinks it again, where none would pop it into the cloth", function()
  for _, fields in ipairs(shapes()) do
    fields.at, fields.duration = 1, 6
    local stage, rope = hanging({ clip.collider(fields) })
    local popped = select(2, worst_until(stage, rope, 1.1))
    expect(popped).at_least(0.04)
    fields.blend = 2
    stage, rope = hanging({ clip.collider(fields) })
    local speed, depth = worst_until(stage, rope, 4.9)
    expect(speed).at_most(0.5)
    expect(depth).at_most(0.002)
    expect(leftmost(rope)).near(-0.1 - RADIUS, 0.012)
    expect((worst_until(stage, rope, 9))).at_most(0.5)
    expect(leftmost(rope)).near(0, 0.002)
  end
end)

scrim.test("every number of a collider takes keys, and one that overshoots is held in range", function()
  local function rising(from, to)
    return keys({ { 0, from }, { 1, to, "in_back" } })
  end
  local beside, away = { 0.05, -0.3, 0 }, { 0.5, -0.3, 0 }
  for _, fields in ipairs({
    { shape = "sphere", radius = rising(0, 0.15), position = beside },
    { shape = "sphere", radius = 0.15, position = rising(away, beside) },
    { shape = "capsule", radius = 0.15, from = rising(away, beside), to = rising(away, away) },
    { shape = "capsule", radius = 0.15, from = away, to = rising(away, beside) },
    { shape = "box", size = rising({ 0, 0, 0 }, { 0.3, 0.1, 1 }), position = beside },
    { shape = "box", size = { 0.3, 0.02, 1 }, position = beside, rotation = rising({ 0, 0, 90 }, { 0, 0, 0 }) },
    { shape = "plane", normal = rising({ -1, -0.2, 0 }, { -1, 0.2, 0 }), position = { 0.0001, 0, 0 } },
    { shape = "convex", points = POINTS, position = { -0.95, -0.3, 0 }, scale = rising({ 1.5, 1, 1 }, { 1, 1, 1 }) },
  }) do
    local stage, rope = hanging({ clip.collider(fields) })
    expect(leftmost(rope)).at_least(-0.02)
    expect(leftmost(support.at(stage, 4) and rope)).near(-0.1 - RADIUS, 0.012)
  end
end)

scrim.test("it is swept between ticks, unless it jumps", function()
  local function struck(fields, start, set_up)
    -- It is clear of the rope on every tick.
    fields.position = keys({ { 0.5, { start, -0.3, 0 } }, { 0.5 + 1 / 60, { -0.2, -0.3, 0 } } })
    fields.parent = "bat"
    local stage, rope = hanging({ clip.collider(fields) }, function(stage)
      stage:node("bat", {}):set(set_up or {})
    end)
    return worst_until(stage, rope, 0.6) > 1
  end
  local thin = {}
  for index, point in ipairs(POINTS) do
    thin[index] = { (point[1] - 1) / 10, point[2], point[3] }
  end
  for _, fields in ipairs({ { shape = "box", size = { 0.02, 0.2, 0.5 } }, { shape = "convex", points = thin } }) do
    expect(struck(fields, 0.2)).equal(true)
    expect(struck(fields, 1.2)).equal(false)
    expect(struck(fields, 1.2, { teleport = false })).equal(true)
  end
end)

scrim.test("it is swept in fast and slow motion too", function()
  for _, time_scale in ipairs({ 0.3, 4 }) do
    local position = keys({ { 0.5, { 0.2, -0.3, 0 } }, { 0.5 + 1 / 60, { -0.2, -0.3, 0 } } })
    local bat = clip.collider({ shape = "box", size = { 0.02, 0.2, 0.5 }, position = position })
    local stage, rope = hanging({ bat }, function(stage)
      stage:set({ time_scale = time_scale })
    end)
    expect(leftmost(support.at(stage, 0.5 + 1 / 60) and rope)).at_most(-0.15)
  end
end)

scrim.test("a measure sees a thin collider between two points", function()
  local stage = scrim.open(function(stage)
    add_rope(stage, "rope", { strands = support.sheet(1, 4, 0.2), warm_up = 0 })
    stage:play(scrim.timeline({ clip.collider({ shape = "box", size = { 1, 0.02, 1 }, position = { 0, -0.3, 0 } }) }))
  end)
  local measure = stage:find("rope"):measure()
  expect({ measure.penetration, measure.edge_penetration }).near({ 0, 0.01 + RADIUS }, 1e-4)
end)

scrim.test("it follows its parent, cast and origin, and only what it affects meets it", function()
  local ball = { shape = "sphere", radius = 0.15, blend = 0.5, position = { 0, -0.3, 0.05 } }
  ball.affects = { target = "it" }
  local by_origin = clip.collider(ball)
  ball.affects, ball.parent, ball.position = { type = "hair", layer = 2 }, "hand", nil
  local stage, rope = hanging({ by_origin, clip.collider(ball) }, function(stage)
    stage:node("set", { rotation = { 0, 90, 0 } })
    stage:node("fist", { position = { 0.05, -0.3, 0 } })
    add_rope(stage, "hair", { type = "hair", layer = 2 })
    add_rope(stage, "under", { type = "hair", layer = 1 })
    stage:play(scrim.timeline({ clip.set({ at = 3, target = "fist", visible = false }) }))
    return { origin = "set", cast = { it = "rope", hand = "fist" } }
  end)
  local hair, under = stage:find("hair"), stage:find("under")
  support.follows(stage, function() return { leftmost(rope), leftmost(hair), leftmost(under) } end, {
    { 2.9, { -0.11, -0.11, 0 }, 0.005 },
    { 6, { -0.11, 0, 0 }, 0.005 },
  })
end)

scrim.test("one clip that plays twice at once is two colliders", function()
  local fields = shapes()[5]
  fields.blend = 1
  local timeline = scrim.timeline({ clip.collider(fields) })
  local stage = scrim.open(function(stage)
    for index = 1, 2 do
      stage:node("set" .. index, { position = { 0, 0, 5 * index } })
      add_rope(stage, "rope" .. index, { parent = "set" .. index })
      stage:play(timeline, { origin = "set" .. index })
    end
  end)
  stage:seek(3)
  expect({ leftmost(stage:find("rope1")), leftmost(stage:find("rope2")) }).near({ -0.11, -0.11 }, 0.01)
end)

scrim.test("a torn piece meets colliders far from its pins", function()
  local ground = { shape = "box", size = { 9, 1, 9 }, position = { 0, -6.5, 0 } }
  for _, is_clip in ipairs({ true, false }) do
    local tear = clip.param_edit({ at = 0.1, target = "rope", tear = { row = 15 } })
    local stage, rope = hanging({ tear, is_clip and clip.collider(ground) or nil }, function(stage)
      if not is_clip then
        stage:collider("ground", ground)
      end
    end)
    expect(support.at(stage, 6) and rope:point(1, 21).y).near(-6 + RADIUS, 0.002)
  end
end)

scrim.test("queries and triggers do not see it", function()
  local entered = 0
  local stage, rope = hanging({ clip.collider(shapes()[1]) }, function(stage)
    stage:collider("zone", { shape = "sphere", trigger = true, on_enter = function() entered = entered + 1 end })
  end)
  expect(leftmost(support.at(stage, 1) and rope)).at_most(-0.1)
  expect({ entered, #stage:overlap({ shape = "sphere", radius = 2 }), #stage:active("collider") }).near({ 0, 0, 1 }, 0)
  expect(stage:raycast({ origin = { 0, -0.3, 2 }, direction = { 0, 0, -1 }, distance = 5 })).equal(nil)
end)

scrim.test("a skin or a face grows to be what the same collider as an object is", function()
  for _, case in ipairs({
    { { shape = "skin", bones = { "chest", "spine" } }, { 0.02, 1.6, 0.07 } },
    { { shape = "face" }, { 0.02, 1.9, 0.06 } },
  }) do
    local function open(as_clip)
      return scrim.open(function(stage)
        local fields = { shape = case[1].shape, bones = case[1].bones, actor = as_clip and "she" or "mira" }
        stage:actor("mira", { model = puppet.tailed })
        add_rope(stage, "rope", { position = case[2], strands = support.sheet(1, 15, 0.025) })
        stage:play(scrim.timeline({ clip.set({ at = 4, target = "mira", position = { 0, 0, 0.03 }, blend = 1 }) }))
        if as_clip then
          fields.at, fields.blend = 0.5, 2
          stage:play(scrim.timeline({ clip.collider(fields) }), { cast = { she = "mira" } })
        else
          stage:collider("body", fields)
        end
      end)
    end
    local stage, wanted = open(true), open(false)
    local rope = stage:find("rope")
    expect(rope:point(1, 15).z).near(case[2][3], 1e-4)
    local speed, depth = worst_until(stage, rope, 8)
    expect({ speed < 0.5, depth < 0.003 }).equal({ true, true })
    expect(rope:point(1, 15).z).at_least(case[2][3] + 0.05)
    expect(rope:point(1, 15)).near(support.at(wanted, 8):find("rope"):point(1, 15), 0.003)
  end
end)

scrim.test("a skin takes over from a body's capsules, and hands back by degrees", function()
  local stage = scrim.open(function(stage)
    stage:actor("mira", { model = puppet.tailed })
    -- The wind presses it against a thigh, whose capsule stands off the box that is its skin.
    local strands = support.sheet(1, 11, 0.025)
    add_rope(stage, "rope", { strands = strands, position = { 0.26, 0.78, 0 }, collide_with = { "mira" }, drag = 3 })
    stage:play(scrim.timeline({
      clip.wind({ direction = { -1, 0, 0 }, speed = 1.8 }),
      clip.collider({ shape = "skin", actor = "mira", at = 0.1, duration = 5, blend = 2 }),
    }))
  end)
  local rope = stage:find("rope")
  local on_capsule, on_skin = leftmost(support.at(stage, 0.5) and rope), 0.16 + RADIUS
  expect(on_capsule).at_least(on_skin + 0.01)
  -- The blend out starts at 3.1 s, and the capsules are whole again by its middle.
  support.follows(stage, function() return leftmost(rope) end, {
    { 3, on_skin, 0.001 },
    { 3.5, on_skin, 0.001 },
    { 5.5, on_capsule, 0.001 },
  })
end)

scrim.test("a model gives a collider its triangles", function()
  local stage, rope = hanging({ clip.collider({ model = puppet.tailed, blend = 1, position = { 0.1, -1.3, 0 } }) })
  expect(leftmost(support.at(stage, 3) and rope)).at_most(-0.05)
end)

scrim.test("seeking among looped, stopped and overlapping clips equals straight playback", function()
  local random = support.random(6)
  local function vector(reach)
    return { random(-reach, reach) / 100, random(-reach, reach) / 100 - 0.25, random(-reach, reach) / 100 }
  end
  for _ = 1, 4 do
    local clips = { duration = 1.5 }
    for _, fields in ipairs(shapes()) do
      local offset = scrim.vec3(fields.position[1] < -0.5 and -1 or 0, fields.normal and -0.3 or 0, 0)
      fields.at, fields.duration, fields.blend = random(0, 6) / 10, random(5, 15) / 10, random(0, 2) / 10
      local first, second, leap = offset + vector(20), offset + vector(20), offset + vector(120)
      fields.position = keys({ { 0, first }, { 0.4, second }, { 0.6, leap, "step" } })
      table.insert(clips, clip.collider(fields))
      fields.type = ({ "directional", "radial", "vortex" })[random(1, 3)]
      fields.turbulence, fields.gusts, fields.falloff, fields.scale = 0.5, 0.5, 0.1, 1.2
      table.insert(clips, clip.wind(fields))
    end
    table.insert(clips, clip.set({ at = 0.3, duration = 0.3, target = "stage", time_scale = random(0, 3) }))
    table.insert(clips, clip.blend_pose({ at = 1, target = "rope", steps = 4 }))
    local function open(options)
      return scrim.open(function(stage)
        add_rope(stage, "rope", { strands = support.sheet(3, 11, 0.05), links = "sheet", drag = 3 })
        local timeline = scrim.timeline(clips)
        local first = stage:play(timeline, { loop = true })
        stage:wait(2)
        first:stop({ blend = 0.5 })
        stage:play(timeline, { loop = true })
        stage:wait(4)
      end, options)
    end
    local function state(stage)
      return stage:hash() .. stage:find("rope"):measure().penetration
    end
    local straight, scrubbed, states = open({ history = false, threads = 1 }), open({ threads = 3 }), {}
    for tick = 0, 330 do
      states[tick] = state(support.at(straight, tick / 60))
    end
    for turn = 1, 30 do
      local tick = turn % 3 == 0 and 60 * random(0, 5) or random(0, 330)
      expect(state(support.at(scrubbed, tick / 60))).equal(states[tick])
    end
  end
end)

scrim.test("the cloth view draws a collider in orange, and a wind's shape in cyan, for their spans", function()
  local stage = hanging({
    clip.shot({ position = { 0, 0, 20 }, look_at = { 0, 0, 0 }, lens = 200 }),
    clip.collider({ duration = 1, shape = "box", position = { 1, 0, 0 } }),
    clip.wind({ duration = 1, shape = "box", position = { -1, 0, 0 } }),
  })
  -- The most by which red passes blue, and blue red, across an edge.
  local function tints(image, point)
    local x, y = stage:camera():project(point, 1)
    local warm, cold = 0, 0
    for step = -2, 2 do
      local red, _, blue = image:pixel(x * 360, y * 360 + step)
      warm, cold = math.max(warm, red - blue), math.max(cold, blue - red)
    end
    return { warm > 0.2, cold > 0.2 }
  end
  for _, seconds in ipairs({ 0.5, 1.5, 0.2 }) do
    local image = support.at(stage, seconds):render({ width = 360, height = 360, view = "cloth" })
    expect(tints(image, { 1, 0.5, 0.5 })).equal({ seconds < 1, false })
    expect(tints(image, { -1, 0.5, 0.5 })).equal({ false, seconds < 1 })
  end
end)

scrim.test("a wrong collider is refused, with the cure", function()
  fails(function() clip.collider({}) end, "needs a model or a shape")
  fails(function() clip.collider({ shape = "sphere", size = { 1, 1, 1 } }) end, "a sphere has no size")
  fails(function() clip.collider({ shape = "sphere", trigger = true }) end, 'no field "trigger"')
  fails(function() clip.collider({ shape = "face" }) end, "a face needs an actor")
  fails(function() clip.collider({ shape = "skin", actor = "mira", scale = 2 }) end, "takes no scale")
  fails(function() hanging({ clip.collider({ shape = "skin", actor = "rop" }) }) end, 'did you mean "rope"')
  fails(function() hanging({ clip.collider({ shape = "box", affects = { target = "rop" } }) }) end, "in affects")
  fails(function() hanging({ clip.collider({ shape = "convex", points = { 1 } }) }) end, "point 1")
  fails(function() hanging({ clip.collider({ model = "none.glb" }) }) end, "none.glb")
end)
