-- The wind clip, read by vanes: cloths so quick and heavy that their lean is the air's velocity.
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect, fails, vec3 = scrim.clip, scrim.keys, scrim.expect, support.fails, scrim.vec3

local GRAVITY, DRAG, LENGTH = 10000, 100, 0.004

local function add_vane(stage, name, place, fields)
  fields = fields or {}
  fields.strands, fields.position = { { { 0, LENGTH, 0 }, { 0, 0, 0 } } }, place
  fields.bend, fields.drag, fields.damping, fields.warm_up = 0, DRAG, 100, 0.2
  stage:set({ gravity = { 0, -GRAVITY, 0 } })
  stage:cloth(name, fields)
end

-- `direct` is a list of clips, or a function of the stage.
local function vanes(places, direct)
  return scrim.open(function(stage)
    for index, place in ipairs(places) do
      add_vane(stage, tostring(index), place)
    end
    if type(direct) == "function" then
      direct(stage)
    else
      stage:play(scrim.timeline(direct))
    end
  end)
end

-- The level part of the air's velocity.
local function air(stage, name)
  local vane = stage:find(tostring(name))
  local way = vane:point(1, 2) - vane:point(1, 1)
  return vec3(way.x, 0, way.z) * (GRAVITY / DRAG / -way.y)
end

local function scatter(seed, count, reach)
  local random, places = support.random(seed), {}
  for index = 1, count do
    places[index] = vec3(random(-1000, 1000), random(-1000, 1000), random(-1000, 1000)) * (reach / 1000)
  end
  return places
end

local function level(vector)
  return vec3(vector.x, 0, vector.z)
end

local DIAMOND = { { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }
local CUBE = {}
for corner = 0, 7 do
  CUBE[corner + 1] = { corner % 2 - 0.5, math.floor(corner / 2) % 2 - 0.5, math.floor(corner / 4) - 0.5 }
end
local CUBE_TRIANGLES = {}
local FACES = { { 2, 4, 8, 6 }, { 1, 5, 7, 3 }, { 3, 7, 8, 4 }, { 1, 2, 6, 5 }, { 5, 6, 8, 7 }, { 1, 3, 4, 2 } }
for _, face in ipairs(FACES) do
  table.insert(CUBE_TRIANGLES, { face[1], face[2], face[3] })
  table.insert(CUBE_TRIANGLES, { face[1], face[3], face[4] })
end

scrim.test("a radial wind blows straight out or in, and a vortex along its tangent, each with a calm core", function()
  local centre, axis = vec3(3000, 2, -1), vec3(1, 2, -0.5):normalized()
  local arms = scatter(1, 20, 2)
  table.insert(arms, vec3(0.05, 0, 0))
  table.insert(arms, vec3(0, 0, 0))
  local places = {}
  for index, arm in ipairs(arms) do
    places[index] = centre + arm
  end
  for _, speed in ipairs({ 2, -2 }) do
    local radial = vanes(places, { clip.wind({ type = "radial", position = centre, speed = speed }) })
    local upright = vanes(places, { clip.wind({ type = "vortex", position = centre, speed = speed }) })
    local tilted = vanes(places, { clip.wind({ type = "vortex", position = centre, direction = axis, speed = speed }) })
    for index, arm in ipairs(arms) do
      local function tangent(about)
        local out = arm - about * arm:dot(about)
        return level(about:cross(out)) * (speed / math.max(out:length(), 0.1))
      end
      expect(air(radial, index)).near(level(arm) * (speed / math.max(arm:length(), 0.1)), 0.06)
      expect(air(upright, index)).near(tangent(vec3(0, 1, 0)), 0.06)
      expect(air(tilted, index)).near(tangent(axis), 0.06)
    end
  end
end)

scrim.test("each shape holds a wind, which rises smoothly over the falloff", function()
  local function in_box(p)
    return math.min(1 - math.abs(p.x), 0.8 - math.abs(p.y), 0.6 - math.abs(p.z))
  end
  local size, half = { 2, 1.6, 1.2 }, { 1, 0.8, 0.6 }
  local cases = {
    { { shape = "sphere", radius = 0.9 }, function(p) return 0.9 - p:length() end },
    {
      { shape = "capsule", radius = 0.6, from = { -0.5, 0, 0 }, to = { 0.7, 0, 0 } },
      function(p) return 0.6 - (p - vec3(math.max(-0.5, math.min(p.x, 0.7)), 0, 0)):length() end,
    },
    { { shape = "box", size = size }, in_box },
    { { shape = "plane", normal = { 0, 0, 2 } }, function(p) return -p.z end },
    { { shape = "convex", points = CUBE, scale = half, parent = "double" }, in_box },
    {
      -- Mirrored and stretched, so that its faces are not those of its box.
      { shape = "convex", points = DIAMOND, scale = { -1.5, 1, 2 } },
      function(p) return (1 - math.abs(p.x) / 1.5 - math.abs(p.y) - math.abs(p.z) / 2) / math.sqrt(1 / 2.25 + 1.25) end,
    },
    { { shape = "mesh", points = CUBE, triangles = CUBE_TRIANGLES, scale = half, parent = "double" }, in_box },
  }
  local centre, owns, places = vec3(4, 5, 6), scatter(2, 60, 1), {}
  for index, own in ipairs(owns) do
    places[index] = centre + vec3(own.z, own.y, -own.x) -- A quarter turn about Y.
  end
  for _, case in ipairs(cases) do
    for _, falloff in ipairs({ 0, 0.5 }) do
      local fields = case[1]
      fields.position, fields.rotation = centre / (fields.parent and 2 or 1), { 0, 90, 0 }
      fields.falloff = falloff / (fields.scale and 2 or 1)
      local stage = vanes(places, function(stage)
        stage:node("double", { scale = 2 })
        stage:play(scrim.timeline({ clip.wind(fields) }))
      end)
      local inside = 0
      for index, own in ipairs(owns) do
        local share = math.max(0, math.min(case[2](own) / math.max(falloff, 1e-9), 1))
        inside = inside + (share > 0 and 1 or 0)
        expect(air(stage, index)).near({ 0, 0, -3 * share * share * (3 - 2 * share) }, 0.01)
      end
      expect(inside).near(30, 20)
    end
  end
end)

scrim.test("a wind is read at each point, so only the part of a strand that is inside leans", function()
  local stage = scrim.open(function(stage)
    stage:cloth("it", { strands = support.sheet(1, 21, 0.05), bend = 0, drag = 2, warm_up = 6 })
    stage:play(scrim.timeline({ clip.wind({ shape = "plane", normal = { 0, -1, 0 }, position = { 0, -0.52, 0 } }) }))
  end)
  local points = stage:find("it"):strands()[1]
  -- Each segment bears the drag of the blown points beyond it, and the weight of all of those.
  for index = 2, 21 do
    local way, blown = points[index] - points[index - 1], math.max(12 - index, 0)
    expect(way.x / -way.y).near(2 * 3 / 9.81 * blown / (21.5 - index), 0.005)
  end
end)

scrim.test("every number of a wind takes keys", function()
  local function rising(from, to)
    return keys({ { 0, from }, { 1, to } })
  end
  local function final(fields)
    return air(support.at(vanes({ { 1, 0, 0 } }, { clip.wind(fields) }), 1.5), 1)
  end
  local far, near, blown = { 0, 9, 0 }, { 1, 0, 0 }, { 3, 0, 0 }
  for _, case in ipairs({
    { { speed = rising(1, -4) }, { -4, 0, 0 } },
    { { direction = rising({ 1, 0, 0 }, { 0, 0, 1 }) }, { 0, 0, 3 } },
    { { rotation = rising({ 0, 0, 0 }, { 0, 180, 0 }) }, { -3, 0, 0 } },
    { { turbulence = rising(1, 0), gusts = rising(1, 0), gust_period = rising(1, 2) }, blown },
    { { shape = "sphere", radius = rising(0, 2) }, blown },
    { { shape = "sphere", scale = rising(0, 4) }, blown },
    { { shape = "sphere", position = rising(far, near) }, blown },
    { { shape = "sphere", radius = 2, falloff = rising(0, 2) }, { 1.5, 0, 0 } },
    { { shape = "capsule", from = rising(far, near), to = rising(far, near) }, blown },
    { { shape = "box", size = rising({ 0, 0, 0 }, { 3, 3, 3 }) }, blown },
    { { shape = "plane", normal = rising({ 1, 0, 1 }, { -1, 0, 1 }) }, blown },
  }) do
    expect(final(case[1])).near(case[2], 0.01)
  end
end)

scrim.test("gusts swell the whole wind at once, within their share and at about their period", function()
  local stage = vanes({ { 0, 0, 0 }, { 40, 0, 7 } }, { clip.wind({ speed = 4, gusts = 0.5, gust_period = 1.5 }) })
  local low, high, sum, rises, last = 4, 4, 0, 0, air(stage, 1).x
  for _ = 1, 3600 do
    stage:step()
    local now = air(stage, 1)
    expect(now).near({ last, 0, 0 }, 0.15)
    expect(air(stage, 2)).near(now, 0.002)
    rises = rises + (last < 4 and now.x >= 4 and 1 or 0)
    low, high, sum, last = math.min(low, now.x), math.max(high, now.x), sum + now.x, now.x
  end
  expect({ low, high, sum / 3600 }).near({ 2.1, 5.9, 4 }, 0.12)
  expect(60 / rises).near(1.5, 0.15)
end)

scrim.test("a change of period does not jolt the gusts of an old wind", function()
  local stage = vanes({ { 0, 0, 0 } }, { clip.wind({ gusts = 1, gust_period = keys({ { 30, 4 }, { 30.2, 2 } }) }) })
  stage:seek(29.9)
  for _ = 1, 30 do
    local before = air(stage, 1)
    stage:step()
    expect(air(stage, 1)).near(before, 0.16)
  end
end)

scrim.test("turbulence has its stated strength in each type of wind, and falls off with it", function()
  for _, type in ipairs({ "directional", "radial", "vortex" }) do
    local places, squares, count = scatter(3, 30, 30), 0, 0
    -- At half strength everywhere, so deep is the falloff.
    local fields = { type = type, speed = 8, shape = "plane", normal = { 0, 0, 1 }, falloff = 1e4 }
    fields.position = { 0, 0, 5e3 }
    local steady = vanes(places, { clip.wind(fields) })
    for seed = 1, 12 do
      fields.turbulence, fields.seed = 0.25, seed
      local stage = vanes(places, { clip.wind(fields) })
      for index = 1, #places do
        squares, count = squares + (air(stage, index) - air(steady, index)):length() ^ 2, count + 1
      end
    end
    -- The vanes see two of the three components.
    expect(math.sqrt(1.5 * squares / count)).near(0.5 * 0.25 * 8, 0.1)
  end
end)

scrim.test("eddies and gusts are timed from the clip's start, by the stage's slowed clock", function()
  local function wind(at)
    return clip.wind({ at = at, turbulence = 0.5, gusts = 0.6, gust_period = 2, seed = 5 })
  end
  local here = { { 0, 0, 0 } }
  local plain, late = vanes(here, { wind(0) }), vanes(here, { wind(2), clip.wind({ speed = 0, turbulence = 1 }) })
  local paused = vanes(here, function(stage)
    stage:play(scrim.timeline({ wind(0), duration = 9 })):pause()
  end)
  local slow = vanes(here, function(stage)
    stage:set({ time_scale = 0.25 })
    stage:play(scrim.timeline({ wind(0) }))
  end)
  for _, seconds in ipairs({ 0.5, 1, 1.5 }) do
    local before = air(plain, 1)
    local wanted = air(support.at(plain, seconds), 1)
    expect((wanted - before):length()).at_least(0.4)
    expect(air(support.at(late, seconds + 2), 1)).near(wanted, 0.001)
    expect(air(support.at(paused, seconds), 1)).near(wanted, 0.001)
    expect(air(support.at(slow, seconds * 4), 1)).near(wanted, 0.06)
  end
end)

scrim.test("a parent carries and turns a wind, which stops when that is hidden or removed", function()
  local stage = vanes({ { 5, 0, -1 } }, function(stage)
    local fan = stage:node("fan", { rotation = { 0, 90, 0 }, scale = 2 })
    stage:play(scrim.timeline({
      clip.wind({ parent = "fan", shape = "sphere", radius = 0.1, position = { 0.5, 0, 0 } }),
      clip.set({ at = 1, target = "fan", position = { 5, 0, 0.15 } }),
      clip.set({ at = 2, duration = 1, target = "fan", visible = false }),
    }))
    stage:wait(4)
    fan:remove()
  end)
  local calm, blown = { 0, 0, 0 }, { 0, 0, -3 }
  support.follows(stage, function() return air(stage, 1) end, {
    { 0.5, calm, 0.01 }, { 1.5, blown, 0.01 }, { 2.5, calm, 0.01 }, { 3.5, blown, 0.01 }, { 4.5, calm, 0.01 },
  })
end)

scrim.test("a cloth that jumps with its wind feels no lull", function()
  local stage = scrim.open(function(stage)
    stage:node("cart", {})
    add_vane(stage, "vane", { 0, 0, 0 }, { parent = "cart" })
    stage:play(scrim.timeline({
      clip.wind({ parent = "cart", shape = "sphere" }),
      clip.set({ at = 1, target = "cart", position = { 50, 0, 0 } }),
    }))
  end)
  expect(air(support.at(stage, 1), "vane")).near({ 3, 0, 0 }, 0.01)
end)

scrim.test("a wind follows its timeline's cast and origin", function()
  local stage = scrim.open(function(stage)
    stage:node("set", { position = { 10, 0, 0 }, rotation = { 0, 90, 0 } })
    stage:node("post", { position = { 20, 0, 0 } })
    add_vane(stage, "meant", { 10, 0, -2 })
    add_vane(stage, "other", { 10, 0, -2 })
    add_vane(stage, "far", { 21, 0, 0 })
    stage:play(scrim.timeline({
      clip.wind({ shape = "sphere", position = { 2, 0, 0 }, affects = { target = "flag" } }),
      clip.wind({ type = "vortex", parent = "axle", shape = "sphere", radius = 2, speed = 1 }),
    }), { origin = "set", cast = { flag = "meant", axle = "post" } })
  end)
  expect(air(stage, "meant")).near({ 0, 0, -3 }, 0.01)
  expect(air(stage, "other")).near({ 0, 0, 0 }, 0.01)
  expect(air(stage, "far")).near({ 0, 0, -1 }, 0.01)
end)

scrim.test("a wrong wind is refused, with the cure", function()
  fails(function() clip.wind({ type = "vortx" }) end, 'did you mean "vortex"')
  fails(function() clip.wind({ radius = 2 }) end, "radius is for a wind with a shape")
  fails(function() clip.wind({ falloff = 2 }) end, "falloff is for a wind with a shape")
  fails(function() clip.wind({ shape = "box", radius = 2 }) end, "a box has no radius")
  fails(function() clip.wind({ shape = "skin" }) end, "a skin cannot hold a wind")
  fails(function() clip.wind({ type = "radial", direction = { 1, 0, 0 } }) end, "has no direction")
  fails(function() clip.wind({ gusts = 2 }) end, "gusts")
  fails(function() vanes({}, { clip.wind({ parent = "fan" }) }) end, '"fan"')
  local open = { shape = "mesh", points = CUBE, triangles = { { 1, 2, 3 } } }
  fails(function() vanes({}, { clip.wind(open) }) end, "no inside")
end)
