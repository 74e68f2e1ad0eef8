-- Collision queries as an author asks them, of a world and of a stage. tests/core/collision checks their geometry.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, expect, fails, vec3 = scrim.clip, scrim.expect, support.fails, scrim.vec3

local CORNERS = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }
local FACES = { { 1, 3, 2 }, { 1, 2, 4 }, { 1, 4, 3 }, { 2, 3, 4 } }

local function with(fields, more)
  local both = {}
  for _, part in ipairs({ fields, more or {} }) do
    for name, value in pairs(part) do
      both[name] = value
    end
  end
  return both
end

local function down(x, z, more)
  return with({ origin = { x, 10, z }, direction = { 0, -2, 0 } }, more)
end

local function names(list)
  local words = {}
  for index, item in ipairs(list) do
    words[index] = (type(item) == "table" and item.collider or item).name
  end
  return table.concat(words, " ")
end

-- Declares a test that runs in a world, and again inside a stage's script.
local function both(name, run)
  local layers = { layers = { "wall", "glass" } }
  scrim.test(name .. ", in a world", function()
    run(scrim.world(layers))
  end)
  scrim.test(name .. ", on a stage", function()
    scrim.open(function(stage)
      stage:set(layers)
      run(stage)
    end)
  end)
end

both("each shape is hit where its fields, its scale and its turn put it", function(space)
  local slope = vec3(0.5, 1, 0.5):normalized()
  for index, case in ipairs({
    { { shape = "sphere", radius = 0.5, scale = 2 }, 0.6, 0, 0.8, { 0.6, 0.8, 0 } },
    { { shape = "capsule", radius = 0.25, to = { 0, 2, 0 }, rotation = { 0, 0, -90 } }, 1, 0, 0.25, { 0, 1, 0 } },
    { { shape = "box", size = { 4, 1, 1 }, rotation = { 0, 0, 90 } }, 0.4, 0.4, 2, { 0, 1, 0 } },
    { { shape = "plane", normal = { 1, 1, 0 } }, 3, 0, -3, vec3(1, 1, 0):normalized() },
    { { shape = "convex", points = CORNERS, scale = { 2, 1, 2 } }, 0.5, 0.5, 0.5, slope },
    { { shape = "mesh", points = CORNERS, triangles = FACES, scale = { 2, 1, 2 } }, 0.5, 0.5, 0.5, slope, 4 },
    { { shape = "mesh", model = puppet.path }, 0.6, 0, 1.465, { 0, 1, 0 }, true },
    { { shape = "convex", model = puppet.path }, 0, 0, 1.76, { 0, 1, 0 } },
  }) do
    local fields, x, z, height, normal, triangle = unpack(case)
    local collider = space:collider("shape " .. index, fields)
    local hit = space:raycast(down(x, z))
    assert(hit.collider == collider)
    expect(hit.point).near({ x, height, z }, 1e-5)
    expect(hit.normal).near(normal, 1e-5)
    expect(hit.distance).near(10 - height, 1e-5)
    expect(triangle == true and hit.triangle ~= nil or hit.triangle).equal(triangle)
    collider:remove()
    expect(space:raycast(down(x, z))).equal(nil)
  end
end)

both("each shape can be swept and overlapped", function(space)
  space:collider("floor", { shape = "box", size = { 9, 2, 9 } })
  for _, case in ipairs({
    { { shape = "sphere", radius = 0.5 }, 0.5 },
    { { shape = "capsule", radius = 0.25 }, 0.75 },
    { { shape = "box", rotation = { 0, 0, 45 } }, math.sqrt(0.5) },
    { { shape = "convex", points = CORNERS, rotation = { 180, 0, 0 } }, 1 },
    { { shape = "mesh", points = CORNERS, triangles = FACES, rotation = { 180, 0, 0 } }, 1 },
  }) do
    local sweep = with(case[1], { position = { 0, 5, 0 }, direction = { 0, -1, 0 } })
    local hit, reach = space:sweep(sweep), 4 - case[2]
    expect({ hit.distance, hit.point.y, hit.normal.y }).near({ reach, 1, 1 }, 1e-5)
    expect({ space:sweep_any(with(sweep, { distance = reach - 0.01 })), space:sweep_any(sweep) }).equal({ false, true })
    expect(names(space:overlap(with(case[1], { position = { 0, 5.01 - reach, 0 } })))).equal("")
    expect(names(space:overlap(with(case[1], { position = { 0, 4.99 - reach, 0 } })))).equal("floor")
    expect(space:sweep(with(sweep, { position = { 0, 1, 0 }, direction = { 0, 1, 0 } })).distance).equal(0)
  end
end)

both("all hits come nearest first, and overlaps in the order of making, however many", function(space)
  local nearest_first, made = {}, {}
  for index = 1, 100 do
    local rank = index * 37 % 100
    made[index] = space:collider("ball " .. index, { shape = "sphere", radius = 0.2, position = { 0, -rank, 0 } })
    nearest_first[rank + 1] = made[index]
  end
  expect(names(space:raycast_all(down(0, 0)))).equal(names(nearest_first))
  expect(names(space:sweep_all({ shape = "box", position = { 0, 9, 0 }, direction = { 0, -1, 0 }, distance = 10 })))
    .equal(names({ unpack(nearest_first, 1, 2) }))
  expect(names(space:overlap({ shape = "sphere", radius = 200 }))).equal(names(made))
end)

both("filters pass over layers, triggers, hidden colliders and whole families", function(space)
  local function ball(name, y, fields)
    return space:collider(name, with({ shape = "sphere", radius = 0.2, position = { 0, y, 0 } }, fields))
  end
  local body = ball("body", 5)
  ball("arm", -1, { parent = body })
  ball("hand", -1, { parent = "arm", layer = "glass" })
  local wall = ball("wall", 2, { layer = "wall" })
  ball("zone", 1, { trigger = true })
  local function seen(filter)
    return names(space:raycast_all(down(0, 0, filter)))
  end
  expect(seen()).equal("body arm hand wall")
  expect(seen({ triggers = true, layers = { "default", "glass" } })).equal("body arm hand zone")
  expect({
    seen({ ignore = { body } }),
    seen({ ignore = { "arm", wall } }),
    seen({ layers = {} }),
  }).equal({ "wall", "body", "" })
  body:set({ visible = false })
  wall:set({ layer = "glass" })
  expect({
    seen({ layers = { "glass" } }),
    wall:get("layer"),
    space:find("arm"):get("parent"),
  }).equal({ "wall", "glass", "body" })
  body:set({ visible = true, position = { 0, 2.5, 0 } })
  expect(seen()).equal("body wall arm hand")
  body:remove()
  ball("body", 7)
  expect({ seen({ ignore = { body } }), space:find("hand") == nil }).equal({ "body wall", true })
  fails(function() space:collider("child", { shape = "box", parent = body }) end)
end)

both("a collider gives its closest point, and its way out of another", function(space)
  local box = space:collider("box", { shape = "box", size = { 2, 2, 2 }, position = { 5, 0, 0 } })
  local ball = space:collider("ball", { shape = "sphere", radius = 0.5, position = { 5.2, 1.25, 0 } })
  expect(box:closest_point({ 0, 3, 0.5 })).near({ 4, 1, 0.5 }, 1e-6)
  expect(box:closest_point({ 5, 0.5, 0 })).equal({ 5, 0.5, 0 })
  local depth, direction = ball:penetration(box)
  expect(direction * depth).near({ 0, 0.25, 0 }, 1e-6)
  expect(select(2, box:penetration(ball))).near({ 0, -1, 0 }, 1e-6)
  ball:set({ position = ball:position() + direction * (depth + 0.001) })
  expect(ball:penetration(box)).equal(nil)
  ball:remove()
  fails(function() box:penetration(ball) end, '"ball"', "removed")
  fails(function() box:closest_point({ 0 / 0, 0, 0 }) end, "the point")
end)

both("mistakes are named", function(space)
  local function mesh(triangles)
    return { shape = "mesh", points = CORNERS, triangles = triangles }
  end
  local door = space:collider("door", { shape = "box" })
  fails(function() space:raycast({ origin = { 0, 0, 0 } }) end, '"direction" is missing')
  fails(function() space:raycast(down(0, 0, { direction = { 0, 0, 0 } })) end, "direction", "zero")
  fails(function() space:raycast(down(0, 0, { distnace = 1 })) end, 'did you mean "distance"')
  fails(function() space:raycast(down(0, 0, { layers = { "wal" } })) end, 'did you mean "wall"')
  fails(function() space:raycast(down(0, 0, { layers = "wall" })) end, "a list of names")
  fails(function() space:raycast(down(0, 0, { ignore = { "dor" } })) end, 'did you mean "door"')
  fails(function() space:raycast(down(0, 0, { ignore = door })) end, "ignore must be a list")
  fails(function() space:raycast(down(0, 0, { ignore = { scrim.world():collider("a", mesh(FACES)) } })) end, "of this")
  fails(function() space:overlap({ radius = 1 }) end, "a shape")
  fails(function() space:overlap({ shape = "box", radius = 1 }) end, "a box has no radius")
  fails(function() space:collider("door", { shape = "box" }) end, "taken")
  fails(function() space:collider("a", { shape = "box", layer = "glas" }) end, 'did you mean "glass"')
  fails(function() space:collider("a", { shape = "convex" }) end, "either points or a model")
  fails(function() space:collider("a", { shape = "convex", points = { { 1, 2 } } }) end, "point 1")
  fails(function() space:collider("a", mesh({ { 1, 2, 3 }, { 0, 1, 2 } })) end, "triangle 2 uses point 0")
  fails(function() space:collider("a", mesh({ 1, 2, 3 })) end, "triangle 1 must be three")
  fails(function() space:collider("a", { shape = "mesh", model = "absent.glb" }) end, "absent.glb")
  fails(function() space:collider("a", { shape = "box", on_enter = print }) end, "trigger = true")
  fails(function() door:set({ on_exit = 5 }) end, "on_exit must be a function")
  fails(function() door:set({ shape = "sphere" }) end, "cannot change")
  expect(names(space:overlap({ shape = "sphere", radius = 9 }))).equal("door")
end)

scrim.test("a world refuses what it cannot do, and is then as it was", function()
  local world = scrim.world()
  local a = world:collider("a", { shape = "box" })
  local b = world:collider("b", { shape = "box", parent = a, position = { 1e6, 0, 0 } })
  fails(function() a:set({ parent = b }) end, "ring")
  fails(function() a:set({ scale = 1e4, position = { 0, 5, 0 } }) end, "position")
  fails(function() a:set({ position = scrim.keys({ { 0, { 0, 0, 0 } } }) }) end, "no keys")
  fails(function() scrim.world({ ignore = { { "default", "ghost" } } }) end, 'no layer "ghost"')
  fails(function() scrim.world({ layers = { "a" }, ignore = { "a", "a" } }) end, "pairs of layers")
  b:set({ position = { 2, 0, 0 } })
  expect({ a:position(), b:position(), a:get("parent") == nil }).equal({ { 0, 0, 0 }, { 2, 0, 0 }, true })
end)

scrim.test("a stage answers for its playhead, with props that collide and colliders on bones", function()
  local stage = scrim.open(function(stage)
    local mira = stage:actor("mira", { model = puppet.path })
    stage:collider("belt", { shape = "sphere", radius = 0.2, parent = "mira/hips" })
    stage:prop("rug", { shape = "box", size = { 9, 0.1, 9 } })
    stage:prop("floor", { shape = "plane", collide = true })
    stage:play(scrim.timeline({ clip.animate({ target = mira, animation = "forward" }) }))
    stage:wait(3)
    local statue = stage:prop("statue", { model = puppet.path, collide = true, position = { 0, 0, 1 } })
    stage:wait(1)
    statue:remove()
  end)
  support.follows(stage, function()
    return stage:raycast(down(0, 1)).point.y
  end, { { 0, 0 }, { 1, 1.2 }, { 3.5, 1.76 }, { 2, 0 }, { 4, 0 }, { 3, 1.76 } })
  expect(support.at(stage, 1):raycast(down(0, 1, { ignore = { "mira" } })).collider.name).equal("floor")
  expect(stage:raycast(down(0, 1, { ignore = { "mira/hips" } })).collider.name).equal("floor")
  expect(stage:raycast(down(0, 1, { ignore = { "mira/head" } })).collider.name).equal("belt")
  fails(function() stage:find("rug"):closest_point({ 0, 0, 0 }) end, "collide = true")
end)

scrim.test("a prop of points is drawn where rays find it", function()
  for _, shape in ipairs({ { shape = "convex" }, { shape = "mesh", triangles = FACES } }) do
    local stage = scrim.open(function(stage)
      stage:set({ environment = { 1, 1, 1 } })
      stage:prop("it", with(shape, {
        points = CORNERS,
        collide = true,
        material = { color = "#000000", specular = 0 },
      }))
      stage:play(scrim.timeline({ clip.shot({ position = { 0, 0, 10 }, look_at = { 0, 0, 0 }, lens = 150 }) }))
    end)
    local image = stage:render({ width = 64, height = 64, view = "linear" })
    for _, point in ipairs({ { 0.2, 0.2, 0 }, { 0.7, 0.1, 0 }, { 0.7, 0.7, 0 }, { -0.2, 0.2, 0 } }) do
      local x, y = stage:camera():project(point, 1)
      local is_hit = stage:raycast_any({ origin = { 0, 0, 10 }, direction = vec3(point) - vec3(0, 0, 10) })
      expect((image:pixel(x * 64, y * 64))).near(is_hit and 0 or 1, 0.01)
      expect(is_hit).equal(point[1] > 0 and point[1] + point[2] < 1)
    end
  end
end)
