-- A VRM's spring bones, as cloth.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect = scrim.clip, scrim.keys, scrim.expect

local count = 0

-- The tailed puppet with this extension, which `make` gives from the bones' indices.
local function sprung(name, make)
  count = count + 1
  return puppet.write("sprung" .. count, puppet.TAILED, function(document, bone)
    document.extensions = { [name] = make(bone) }
  end)
end

-- The tail as one spring of VRM 1.0, which meets a collider on the left hand.
local function tailed(settings, collider)
  return sprung("VRMC_springBone", function(bone)
    local joints = {}
    for index = 1, 4 do
      joints[index] = { node = bone["Tail" .. index], hitRadius = 0.02 }
      for name, value in pairs(settings) do
        joints[index][name] = value
      end
    end
    collider = collider or { shape = { sphere = { radius = 0.01 } } }
    collider.node = bone.LeftHand
    return {
      specVersion = "1.0",
      colliders = { collider },
      colliderGroups = { { colliders = { 0, -1 } } },
      springs = { { name = "Tail", joints = joints, colliderGroups = { 0 } } },
    }
  end)
end

local function open(model, clips, fields)
  fields = fields or {}
  fields.model = model
  local stage = scrim.open(function(stage)
    stage:actor("it", fields)
    stage:play(scrim.timeline(clips or {}))
  end)
  return stage, stage:find("it")
end

local function extended(shape)
  return {
    shape = { sphere = { radius = 0, offset = { 1e4, 0, 0 } } },
    extensions = { VRMC_springBone_extended_collider = { specVersion = "1.0", shape = shape } },
  }
end

-- The hand starts at (0.7, 1.43, 0), and its parent at (0.46, 1.43, 0).
local function hand_moves(by)
  return clip.set({
    target = "it/left_hand",
    position = keys({ { 0.5, { 0.24, 0, 0 } }, { 1.5, { 0.24 + by[1], by[2], by[3] } } }),
  })
end

scrim.test("a spring keeps its shape under its own weight, and sags only when it is tilted", function()
  local tilt = clip.set({ at = 2, target = "it", rotation = { 180, 0, 0 } })
  local stage, actor = open(tailed({ gravityPower = 0.1 }), { tilt })
  stage:seek(1.9)
  expect({ #actor:parts(), actor:part("Tail").name, #actor:part("Tail"):strands()[1] }).equal({ 1, "it/Tail", 4 })
  expect(actor:bone("Tail4"):position()).near({ 0, 1, -0.75 }, 1e-4)
  -- Upside down it bears twice 6 m/s^2. A cantilever sags by that times L^4 density / (8 bend).
  local part = actor:part("Tail")
  local sag = 12 * 0.6 ^ 4 * part:get("density") / (8 * part:get("bend"))
  expect(support.at(stage, 6):find("it"):bone("Tail4"):position().y).near(-1 - sag, 0.2 * sag)
  expect(actor:bone("Spur"):get("position")).near({ 0.1, 0, 0 }, 1e-5)
end)

scrim.test("a stiffer spring sways less, and springs = false leaves the bones alone", function()
  local function sway(stiffness, fields)
    local way = keys({ { 0.1, { 0, 0, 0 } }, { 1.1, { 0.3, 0, 0 }, "smooth" } })
    local step = clip.set({ target = "it", position = way })
    local stage, actor = open(tailed({ stiffness = stiffness }), { step }, fields)
    stage:seek(0.45)
    return actor:position().x - actor:bone("Tail4"):position().x, #actor:parts()
  end
  expect((sway(0.5))).at_least(2 * sway(4))
  expect((sway(4))).at_least(0.001)
  expect({ sway(0.5, { springs = false }) }).equal({ 0, 0 })
end)

scrim.test("each kind of collider holds a spring, at any scale of the actor", function()
  -- Each is set 0.3 m from the tail's tip, and then comes 0.4 m nearer.
  for _, collider in ipairs({
    { shape = { sphere = { radius = 0.08, offset = { -0.3, -0.43, -0.73 } } } },
    { shape = { capsule = { radius = 0.08, offset = { -0.3, 1, -0.73 }, tail = { -0.3, -2, -0.73 } } } },
    extended({ plane = { offset = { -0.38, -0.43, -0.73 }, normal = { -0.8, 0, 0.6 } } }),
    extended({ sphere = { inside = true, radius = 0.6, offset = { -0.9, -0.43, -0.5 } } }),
  }) do
    local model = tailed({}, collider)
    for _, scale in ipairs({ 1, 3 }) do
      local stage, actor = open(model, { hand_moves({ -0.4, 0, 0 }) }, { scale = scale })
      expect(actor:bone("Tail4"):position().x).near(0, 1e-4)
      stage:seek(3)
      expect(actor:bone("Tail4"):position().x / scale).near(-0.12, 0.08)
      expect(actor:part("Tail"):measure().penetration).at_most(0.002 * scale)
    end
  end
end)

scrim.test("a collider that the rest shape touches does not bend it", function()
  local _, actor = open(tailed({}, { shape = { sphere = { radius = 0.1, offset = { -0.62, -0.43, -0.6 } } } }))
  expect(actor:bone("Tail4"):position()).near({ 0, 1, -0.75 }, 0.001)
end)

scrim.test("VRM 0.x springs take whole trees with tips, a part to a group, and colliders in Unity's axes", function()
  local model = sprung("VRM", function(bone)
    local ball = { offset = { x = -0.3, y = -0.43, z = 0.73 }, radius = 0.08 }
    return {
      secondaryAnimation = {
        colliderGroups = { { node = bone.LeftHand, colliders = { ball } } },
        boneGroups = {
          { stiffiness = 1, center = -1, hitRadius = 0.02, bones = { bone.Tail1, bone.Tail3, -1 },
            colliderGroups = { 0 } },
          { stiffiness = 2, bones = { bone.FlapA, bone.FlapB } },
        },
      },
    }
  end)
  local stage, actor = open(model, { hand_moves({ -0.4, 0, 0 }) })
  local tail = actor:part("springs"):strands()
  expect({ #actor:parts(), #tail, #tail[1], #actor:part("springs_2"):strands() }).equal({ 2, 2, 5, 2 })
  expect(tail[1][5]).near({ 0, 1, 0.82 }, 1e-4)
  expect(support.at(stage, 3):find("it"):bone("Tail4"):position().x).at_least(0.05)
end)

scrim.test("a spring's broken index is named, and its part can be replaced", function()
  local model = sprung("VRMC_springBone", function()
    return { springs = { { joints = { { node = 0 }, { node = 999 } } } } }
  end)
  local _, message = pcall(open, model)
  assert(message:find("springs[0].joints[1].node", 1, true), message)
  local stage = scrim.open(function(stage)
    local actor = stage:actor("it", { model = tailed({}) })
    actor:part("Tail"):remove()
    actor:cloth("limp", { roots = { "Tail1" }, bend = 1e-7, damping = 5, body = false, warm_up = 3 })
  end)
  expect(stage:find("it"):bone("Tail4"):position().y).near(0.4, 0.02)
end)
