-- Looking and reaching.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, vec3, expect, fails = scrim.clip, scrim.keys, scrim.vec3, scrim.expect, support.fails

-- Mira, and a cup within her reach. Ren faces her from a step away.
local CUP = { -0.2, 1.2, 0.35 }
local RESTING = { -0.7, 1.43, 0 }

local function acting(clips, mira)
  return scrim.open(function(stage)
    stage:actor("mira", { model = puppet.path }):set(mira or {})
    stage:actor("ren", { model = puppet.path, position = { -0.3, 0, 0.7 }, rotation = { 0, 180, 0 } })
    stage:node("cup", { position = CUP })
    stage:play(scrim.timeline(clips))
  end)
end

local function find(stage, name)
  local actor, bone = name:match("(.*)/(.*)")
  return actor and stage:find(actor):bone(bone) or stage:find(name)
end

local function place(name)
  return function(stage) return find(stage, name):position() end
end

local function forward(object)
  local q = object:rotation()
  return vec3(2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y))
end

local function yaw(stage)
  local way = forward(find(stage, "mira/head"))
  return math.deg(math.atan2(way.x, way.z))
end

local function expect_facing(object, point, tolerance)
  expect(forward(object)).near((point - object:position()):normalized(), tolerance or 1e-3)
end

-- So far off that it is the same way from anywhere on the stage.
local function toward(degrees)
  return { 1e5 * math.sin(math.rad(degrees)), 0, 1e5 * math.cos(math.rad(degrees)) }
end

scrim.test("a look blends in and out, takes keys and limits, and the later start wins", function()
  local stage = acting({
    clip.look_at({ at = 3, duration = 1, target = "mira", point = toward(-40), head = 0.5 }),
    clip.look_at({ at = 1, duration = 6, blend = 1, target = "mira", point = toward(60) }),
    clip.look_at({ at = 4, duration = 1, target = "mira", point = toward(0), weight = keys({ { 0, 0 }, { 1, 1 } }) }),
    clip.look_at({ at = 8, target = "mira", point = toward(120) }),
    clip.look_at({ at = 9, target = "mira", point = toward(120), max_yaw = 30 }),
  })
  local cases = { { 0.5, 0 }, { 1.5, 30 }, { 2, 60 }, { 3.5, -20 }, { 4.25, 45 }, { 6.75, 15 }, { 7, 0 }, { 8, 75 } }
  cases[#cases + 1] = { 9, 30 }
  for _, case in ipairs(cases) do
    case[3] = 0.01
  end
  support.follows(stage, yaw, cases)
end)

scrim.test("points are in the world or on an object, wherever the actor has been put", function()
  local stage = acting({
    clip.animate({ target = "mira", animation = "sideways", speed = 0.05 }),
    clip.look_at({ target = "mira", point = { "ren/head", { 0, 0.1, 0 } } }),
    clip.reach({ target = "mira/right_hand", point = "cup" }),
    clip.reach({ target = "mira/left_foot", point = keys({ { 0, { 0, 0.3, 0.1 } }, { 2, { 0.2, 0.5, 0.3 } } }) }),
  }, { position = { 0, -0.1, 0.1 }, rotation = { 5, -20, 0 }, scale = 1.2 })
  support.follows(stage, place("mira/right_hand"), { { 0, CUP }, { 1, CUP } })
  support.follows(stage, place("mira/left_foot"), { { 0, { 0, 0.3, 0.1 } }, { 1, { 0.1, 0.4, 0.2 } } })
  expect_facing(find(stage, "mira/head"), vec3(-0.3, 1.66, 0.7))
end)

scrim.test("a reach takes a pole and a rotation, fades along an arc, and is undone", function()
  local turn = scrim.quat({ 10, 70, -40 })
  local stage = acting({
    clip.reach({ duration = 3, blend = 1, target = "mira/right_hand", point = CUP, rotation = turn }),
    clip.reach({ at = 4, target = "mira/right_hand", point = CUP, pole = { "ren", { 0, 50, 0 } } }),
  }, { rotation = { 0, 10, 0 } })
  local hand = find(stage, "mira/right_hand")
  local rest, before = hand:position(), hand:position()
  for _ = 1, 180 do
    stage:step()
    expect((hand:position() - before):length()).at_most(0.02)
    before = hand:position()
  end
  expect(hand:position()).near(rest, 1e-6)
  expect(find(support.at(stage, 1.5), "mira/right_hand"):rotation()).near(turn, 1e-5)
  expect(place("mira/right_lower_arm")(stage).y).at_most(1.25)
  expect(place("mira/right_lower_arm")(support.at(stage, 4)).y).at_least(1.4)
end)

scrim.test("a hand that takes what it reaches for stays there, and others follow what it holds", function()
  local stage = acting({
    clip.reach({ duration = 3, blend = 1, target = "mira/right_hand", point = "cup" }),
    clip.attach({ at = 1.5, target = "cup", parent = "mira/right_hand" }),
    clip.reach({ at = 4, target = "mira/right_hand", point = { 0, 1.3, 0.3 } }),
    clip.reach({ at = 4, target = "mira/left_hand", point = "cup" }),
    clip.look_at({ at = 4, target = "mira", point = "cup" }),
    clip.reach({ at = 5, target = "ren/right_hand", point = "cup" }),
    clip.attach({ at = 6, target = "cup", parent = "ren/right_hand" }),
    clip.reach({ at = 7, target = "ren/right_hand", point = { -0.1, 1.4, 0.35 } }),
  })
  local held, passed = { 0, 1.3, 0.3 }, { -0.1, 1.4, 0.35 }
  support.follows(stage, place("cup"), { { 1.5, CUP }, { 1.9, CUP }, { 3, RESTING }, { 6.5, held }, { 7, passed } })
  support.follows(stage, place("mira/left_hand"), { { 4, held }, { 6.5, held }, { 7, passed } })
  expect_facing(find(support.at(stage, 4), "mira/head"), vec3(held))
end)

scrim.test("actors who aim at each other give one result, whichever is read first", function()
  local names = { "mira/head", "ren/head", "mira/right_hand", "ren/right_hand", "ren/left_hand", "cup" }
  local stage = acting({
    clip.animate({ target = "ren", animation = "sideways", speed = 0.1 }),
    clip.look_at({ target = "mira", point = "ren/head" }),
    clip.look_at({ target = "ren", point = "mira/head" }),
    clip.reach({ blend = 1, target = "mira/right_hand", point = "ren/right_hand", pole = "cup" }),
    clip.reach({ blend = 2, target = "ren/right_hand", point = "mira/right_hand" }),
    clip.reach({ target = "ren/left_hand", point = { "mira/head", { 0.1, 0, 0.1 } }, weight = 0.8 }),
    clip.attach({ at = 0.5, target = "cup", parent = "ren/left_hand" }),
  })
  local hashes = {}
  for first = 1, #names do
    stage:seek(first % 2 * 3)
    stage:seek(1.5)
    find(stage, names[first]):position()
    hashes[first] = stage:hash()
    expect(hashes[first]).equal(hashes[1])
  end
  expect_facing(find(stage, "mira/head"), place("ren/head")(stage))
  expect_facing(find(stage, "ren/head"), place("mira/head")(stage))
end)

scrim.test("two hands that reach for each other meet, and the first gives way without a jump", function()
  local stage = acting({
    clip.reach({ target = "mira/right_hand", point = "ren/right_hand" }),
    clip.reach({ at = 1, blend = 1, target = "ren/right_hand", point = "mira/right_hand" }),
  })
  local before = place("mira/right_hand")(stage)
  for _ = 1, 120 do
    stage:step()
    expect((place("mira/right_hand")(stage) - before):length()).at_most(0.02)
    before = place("mira/right_hand")(stage)
  end
  expect(before).near({ -0.15, 1.43, 0.35 }, 1e-5)
  expect(place("ren/right_hand")(stage)).near(before, 1e-5)
end)

scrim.test("a ring of onlookers, each watching the next, is solved", function()
  local stage = scrim.open(function(stage)
    local clips = {}
    for index = 1, 60 do
      local place_on_ring = { 9 * math.sin(index * math.pi / 30), 0, 9 * math.cos(index * math.pi / 30) }
      stage:actor("a" .. index, { model = puppet.path, position = place_on_ring, rotation = { 0, 6 * index + 60, 0 } })
      for _, step in ipairs({ 2, 1 }) do
        local point = ("a%d/head"):format((index + step - 1) % 60 + 1)
        clips[#clips + 1] = clip.look_at({ target = "a" .. index, point = point, weight = 0.999 })
      end
    end
    stage:play(scrim.timeline(clips))
  end)
  expect_facing(find(stage, "a60/head"), place("a1/head")(stage), 0.01)
end)

scrim.test("the figure's eyes find what its head does not turn to", function()
  local point = vec3(0.3, 1.4, 1)
  local stage = scrim.open(function(stage)
    stage:actor("mira", { figure = {} })
    stage:play(scrim.timeline({ clip.look_at({ target = "mira", point = point, head = 0 }) }))
  end)
  expect(yaw(stage)).near(0, 1e-4)
  expect_facing(find(stage, "mira/left_eye"), point)
  expect_facing(find(stage, "mira/right_eye"), point)
end)

scrim.test("cloth on a reaching hand is carried by it, and seeks exactly", function()
  local function script(stage)
    stage:actor("mira", { model = puppet.path })
    stage:node("cup", { position = CUP })
    stage:cloth("napkin", { parent = "cup", strands = support.sheet(2, 4, 0.05), links = "sheet" })
    stage:play(scrim.timeline({
      clip.reach({ duration = 1, blend = 0.3, target = "mira/right_hand", point = "cup" }),
      clip.attach({ at = 0.5, target = "cup", parent = "mira/right_hand" }),
      clip.move({ at = 0.8, duration = 1, target = "mira", path = { { 0, 0, 1 } } }),
    }))
  end
  local played, sought = scrim.open(script), scrim.open(script)
  sought:seek(3)
  expect(sought:find("napkin"):point(1, 1)).near({ -0.7, 1.43, 1 }, 1e-4)
  for _ = 1, 5 do
    for _ = 1, 15 do
      played:step()
      played:hash()
    end
    expect(support.at(sought, played:time()):hash()).equal(played:hash())
  end
end)

scrim.test("a look or a reach that cannot be says why, with its line", function()
  fails(function() clip.look_at({ target = "mira" }) end, 'look_at clip: the field "point" is missing')
  fails(function() clip.look_at({ target = "mira", point = CUP, eyes = 2 }) end, "eyes must be from 0 to 1")
  fails(function() clip.reach({ target = "mira/left_hand", point = CUP, pol = CUP }) end, 'did you mean "pole"')
  fails(function() acting({ clip.look_at({ target = "cup", point = CUP }) }) end, 'an actor, not the node "cup"')
  fails(function() acting({ clip.look_at({ target = "mira", point = "ren/haed" }) }) end, 'did you mean "head"')
  fails(function() acting({ clip.reach({ target = "mira/head", point = CUP }) }) end, "left_hand", 'the bone "Head"')
  fails(function() acting({ clip.reach({ target = "mira", point = CUP }) }) end, 'not the actor "mira"')
  fails(function() acting({ clip.reach({ target = "mira/left_hand", point = CUP, pole = "cap" }) }) end, '"cup"?')
end)

scrim.test("in a reach across the body, the shoulder and the elbow come forward of the chest", function()
  local bones = {}
  for _, bone in ipairs(puppet.BONES) do
    if bone[1] == "LeftUpperArm" then
      bones[#bones + 1] = { "LeftShoulder", "Chest", { 0.03, 1.43, 0 }, { 0.1, 1.43, 0 }, { 0.07, 0.03, 0.03 } }
    end
    bones[#bones + 1] = bone[1] == "LeftUpperArm" and { bone[1], "LeftShoulder", unpack(bone, 3) } or bone
  end
  local model = puppet.write("shouldered", bones)
  local function reaching(point)
    local stage = scrim.open(function(stage)
      stage:actor("mira", { model = model })
      stage:play(scrim.timeline({ clip.reach({ target = "mira/left_hand", point = point }) }))
    end)
    expect(find(stage, "mira/left_hand"):position()).near(point, 1e-4)
    return find(stage, "mira/left_upper_arm"):position(), find(stage, "mira/left_lower_arm"):position()
  end
  -- The chest's front is at Z = 0.1, and the arm is 0.04 thick to either side.
  for _, point in ipairs({ { -0.15, 1.4, 0.15 }, { -0.1, 1.15, 0.15 }, { -0.2, 1.3, 0.25 } }) do
    local shoulder, elbow = reaching(point)
    expect(shoulder.z).near(0.07, 0.02)
    expect(elbow.z > 0.18 and elbow.y < shoulder.y).equal(true)
  end
  expect((reaching({ 0.3, 1.3, 0.3 }))).near({ 0.18, 1.43, 0 }, 1e-6)
end)

scrim.test("an actor looks into a camera that looks at it, by way of a node that carries the shot", function()
  local stage = acting({
    clip.move({ duration = 2, target = "cup", path = { { 1, 1.6, 2 }, { -1, 1.8, 2 } } }),
    clip.shot({ parent = "cup", look_at = "mira/head" }),
    clip.look_at({ target = "mira", point = "cup" }),
  })
  for _, seconds in ipairs({ 0.2, 1.8 }) do
    stage:seek(seconds)
    expect_facing(find(stage, "mira/head"), stage:camera():position(), 0.02)
  end
end)
