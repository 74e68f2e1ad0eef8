-- Motion from other rigs, generated motions, masks and root motion.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect, fails = scrim.clip, scrim.keys, scrim.expect, support.fails

local function acting(clips, fields, options)
  return scrim.open(function(stage)
    fields = fields or {}
    fields.model = fields.model or puppet.path
    stage:actor("mira", fields)
    stage:play(scrim.timeline(clips), options)
  end)
end

local function animate(fields)
  fields.target = "mira"
  return clip.animate(fields)
end

local function bone(name)
  return function(stage)
    return stage:find("mira"):bone(name):position()
  end
end

local hips = bone("hips")

local function place(stage)
  return stage:find("mira"):position()
end

-- A rig of twice the puppet's size, in centimetres, that hangs in the air with its arms down. In a second it
-- glides 200 along +Z, and raises its left arm forward. `name` gives each joint's name.
local function write_bvh(file, name, has_arms)
  local columns = {}
  local function joint(called, offset, ...)
    columns[#columns + 1] = called
    local below = select("#", ...) > 0 and table.concat({ ... }) or "End Site { OFFSET 0 -1 2 }\n"
    return ("JOINT %s {\nOFFSET %s\nCHANNELS 1 Xrotation\n%s}\n"):format(name(called), offset, below)
  end
  local function limb(side, names, offset, upper, lower)
    return joint(side .. names[1], offset, joint(side .. names[2], upper, joint(side .. names[3], lower)))
  end
  local function arm(side, x)
    return has_arms and limb(side, { "Arm", "ForeArm", "Hand" }, x .. " 80 0", "0 -56 0", "0 -48 0") or ""
  end
  local function leg(side, x)
    return limb(side, { "UpLeg", "Leg", "Foot" }, x .. " -16 0", "0 -84 0", "0 -84 0")
  end
  local tree = joint("Spine", "0 20 0", joint("Head", "0 100 0"), arm("Left", 36), arm("Right", -36))
    .. leg("Left", 18) .. leg("Right", -18)
  -- The spine and the head come before the left arm.
  local frames = "0 200 0" .. (" 0"):rep(#columns) .. "\n0 200 200 0 0 -90" .. (" 0"):rep(#columns - 3)
  local text = "HIERARCHY\nROOT %s {\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n%s}\n"
    .. "MOTION\nFrames: 2\nFrame Time: 1\n%s\n"
  return support.write(file, text:format(name("Hips"), tree, frames))
end

local function plain(name)
  return name
end

local GLIDE = write_bvh("glide.bvh", plain, true)

local function left_arm(stage)
  return (bone("left_hand")(stage) - bone("left_upper_arm")(stage)):normalized()
end

scrim.test("a BVH file plays on a rig with another rest pose, and travels by its legs' length", function()
  local count = 0
  local numbered = write_bvh("numbered.bvh", function()
    count = count + 1
    return "kost " .. count
  end, true)
  for _, file in ipairs({ GLIDE, numbered }) do
    local stage = acting({ animate({ file = file }) })
    support.follows(stage, left_arm, { { 0, { 0, -1, 0 } }, { 1, { 0, 0, 1 } } })
    support.follows(stage, hips, { { 0, { 0, 1, 0 }, 1e-3 }, { 1, { 0, 1, 1 }, 1e-3 } })
    expect(stage:duration()).equal(1)
  end
end)

scrim.test("an author says which node is which bone, on either side of a clip", function()
  local swapped = { left_upper_arm = "RightArm", left_lower_arm = "RightForeArm", left_hand = "RightHand",
    right_upper_arm = "LeftArm", right_lower_arm = "LeftForeArm", right_hand = "LeftHand" }
  local misnamed = write_bvh("misnamed.bvh", function(name)
    local side, part = name:match("^(%u%l+)(%u.*)")
    return part and (part:find("Arm") or part == "Hand")
      and (side == "Left" and "Right" or "Left") .. part or name
  end, true)
  support.follows(acting({ animate({ file = misnamed, humanoid = swapped }) }), left_arm, { { 1, { 0, 0, 1 } } })

  local stage = scrim.open(function(stage)
    stage:actor("mira", { model = puppet.path, humanoid = { head = "Neck", jaw = 5 } })
    stage:actor("ren", { model = puppet.path })
  end)
  expect(bone("head")(stage).y).near(1.48, 1e-6)
  expect(bone("jaw")(stage).y).near(1.56, 1e-6)
  expect(stage:find("ren"):bone("head"):position().y).near(1.56, 1e-6)
end)

scrim.test("root motion moves the actor, adds up over loops, and stays after the clip", function()
  local stage = acting({ animate({ animation = "forward", duration = 5, loop = true, root_motion = true }) })
  local cases = { { 0, 0 }, { 1.5, 1.5 }, { 4.5, 4.5 }, { 5, 5 }, { 20, 5 } }
  support.follows(stage, function() return place(stage).z end, cases)
  support.follows(stage, function() return hips(stage).z end, cases)
end)

scrim.test("without root motion the hips travel, and with false nothing does", function()
  local function walk(root_motion)
    return acting({ animate({ file = GLIDE, loop = true, root_motion = root_motion }) })
  end
  support.follows(walk(nil), place, { { 1.5, { 0, 0, 0 } } })
  support.follows(walk(nil), hips, { { 1.5, { 0, 1, 0.5 }, 1e-3 } })
  support.follows(walk(false), hips, { { 1.5, { 0, 1, 0 }, 1e-3 } })
  support.follows(walk(true), hips, { { 1.5, { 0, 1, 1.5 }, 1e-3 } })
end)

scrim.test("travel follows offset, speed, weight, and the actor's heading and size", function()
  local function going(fields, actor)
    fields.animation, fields.loop, fields.root_motion = "forward", true, true
    return acting({ animate(fields) }, actor)
  end
  support.follows(going({ offset = 1.5, speed = -2 }), place, { { 3, { 0, 0, -6 } } })
  support.follows(going({ speed = keys({ { 0, 0 }, { 4, 4 } }) }), place, { { 3, { 0, 0, 4.5 } }, { 5, { 0, 0, 12 } } })
  support.follows(going({ weight = keys({ { 0, 1 }, { 2, 0 } }) }), place, { { 9, { 0, 0, 1 } } })
  support.follows(going({}, { position = { 1, 0, 0 }, rotation = { 0, 90, 0 }, scale = 2 }), place,
    { { 3, { 7, 0, 0 } } })
end)

scrim.test("a later clip takes over the travel as it takes over the hips", function()
  local function then_comes(fields)
    fields.at = 1
    return acting({ animate({ animation = "forward", loop = true, root_motion = true }), animate(fields) })
  end
  support.follows(then_comes({ animation = "idle", blend = 1 }), place, { { 9, { 0, 0, 1.5 } } })
  support.follows(then_comes({ animation = "sideways", blend = 1, root_motion = true }), place,
    { { 9, { 1.5, 0, 1.5 } } })
  support.follows(then_comes({ animation = "raise" }), place, { { 3, { 0, 0, 3 } } })
  support.follows(then_comes({ animation = "wave", mask = "spine" }), place, { { 3, { 0, 0, 3 } } })
end)

scrim.test("a set or a move puts the actor where it says, and the travel goes on from there", function()
  local walk = animate({ animation = "forward", loop = true, root_motion = true })
  support.follows(acting({
    walk,
    clip.set({ at = 1, target = "mira", rotation = { 0, 90, 0 } }),
    clip.set({ at = 3, target = "mira", position = { 0, 0, -5 } }),
  }), place, { { 2, { 1, 0, 1 } }, { 3, { 0, 0, -5 } }, { 4, { 1, 0, -5 } } })
  support.follows(acting({
    walk,
    clip.move({ at = 1, duration = 2, target = "mira", path = { { 4, 0, 1 } }, face = false }),
  }), place, { { 1, { 0, 0, 1 } }, { 2, { 2, 0, 1 }, 1e-3 }, { 4, { 4, 0, 2 } } })
end)

scrim.test("a looped timeline goes on from where each round ends", function()
  local stage = scrim.open(function(stage)
    stage:actor("mira", { model = puppet.path })
    stage:play(scrim.timeline({ animate({ animation = "forward", root_motion = true }) }), { loop = true })
    stage:wait(7)
  end)
  support.follows(stage, place, { { 6.5, { 0, 0, 6.5 } } })
end)

scrim.test("a generated walk stays on the spot unless it is root motion, and a turn sends it back", function()
  expect(hips(support.at(acting({ animate({ animation = "walk", loop = true }) }), 3)).z).near(0, 0.02)
  local stage = acting({
    animate({ animation = "walk", duration = 2.2, loop = true, root_motion = true }),
    animate({ at = 2.2, animation = "turn", root_motion = true }),
    animate({ at = 4.4, animation = "walk", loop = true, root_motion = true }),
  })
  -- A cycle is 1.44 legs long.
  support.follows(stage, place,
    { { 2.2, { 0, 0, 2.4192 }, 1e-4 }, { 4.4, { 0, 0, 2.4192 }, 1e-4 }, { 6.6, { 0, 0, 0 }, 1e-4 } })
end)

scrim.test("seeking gives the bits that playing does", function()
  local function open()
    return acting({
      animate({ animation = "run", loop = true, root_motion = true,
        speed = keys({ { 0, 0.2 }, { 2, 1.5, "smooth" } }) }),
      clip.set({ target = "mira", rotation = keys({ { 0, { 0, 0, 0 } }, { 3, { 0, 200, 0 } } }) }),
      animate({ at = 1, duration = 1, blend = 0.3, file = GLIDE, root_motion = true, weight = 0.7 }),
      animate({ at = 1.5, blend = 0.5, animation = "wave", mask = "right_upper_arm" }),
    })
  end
  local played, hashes = open(), {}
  for tick = 0, 330 do
    hashes[tick] = played:hash()
    played:step()
  end
  local sought, random = open(), support.random(3)
  for _ = 1, 40 do
    local tick = random(0, 330)
    expect(support.at(sought, tick / 60):hash()).equal(hashes[tick])
  end
end)

scrim.test("a mask moves only its bones and those below them", function()
  local stage = acting({ animate({ file = GLIDE, mask = { "left_upper_arm", "Head" } }) })
  support.follows(stage, bone("left_hand"), { { 1, { 0.18, 1.43, 0.52 } } })
  support.follows(stage, bone("right_hand"), { { 1, { -0.7, 1.43, 0 } } })
  support.follows(acting({ animate({ animation = "raise", mask = "right_upper_arm" }) }), left_arm,
    { { 1, { 1, 0, 0 } } })
  support.follows(acting({ animate({ animation = "raise", mask = "spine" }) }), left_arm, { { 1, { 0, 1, 0 } } })
end)

scrim.test("a mask of a bone that the rig lacks moves what that bone would carry", function()
  local stage = acting({ animate({ file = GLIDE, mask = "left_shoulder" }) })
  support.follows(stage, bone("left_hand"), { { 1, { 0.18, 1.43, 0.52 } } })
  support.follows(stage, bone("right_hand"), { { 1, { -0.7, 1.43, 0 } } })
  fails(function() acting({ clip.animate({ target = "mira", mask = "left_toes" }) }) end, "in mask", "left_toes")
end)

scrim.test("part of a humanoid plays by name only on a rig whose bones lie the same way", function()
  local upper = {}
  for _, row in ipairs(puppet.BONES) do
    local at = row[3]
    if at[2] >= 1 then
      upper[#upper + 1] = { row[1], row[2], { 2 * at[1], 2 * at[2], 2 * at[3] }, unpack(row, 4) }
    end
  end
  local giant = puppet.write("giant", upper)
  support.follows(acting({ animate({ file = giant, animation = "raise" }) }), left_arm, { { 1, { 0, 1, 0 } } })

  local turned = puppet.write("turned", upper, function(document, numbers)
    document.nodes[numbers.LeftUpperArm + 1].rotation = { 1, 0, 0, 0 }
  end)
  fails(function() acting({ clip.animate({ target = "mira", file = turned, animation = "raise" }) }) end,
    "turned.gltf lacks", "left_upper_leg")
  local armless = write_bvh("part.bvh", plain, false)
  fails(function() acting({ clip.animate({ target = "mira", file = armless }) }) end,
    "part.bvh lacks", "left_upper_arm")
end)

scrim.test("an author's table cannot turn a limb about, or hang it from another", function()
  for message, humanoid in pairs({
    ['left_lower_arm ("LeftHand") cannot hang from left_hand ("LeftLowerArm")'] =
      { left_lower_arm = "LeftHand", left_hand = "LeftLowerArm" },
    ["cannot hang from right_upper_arm"] = { left_hand = "RightHand", right_hand = "LeftHand" },
    ["cannot hang from spine"] = { hips = "Spine", spine = "Hips" },
  }) do
    local fields = { model = puppet.path, humanoid = humanoid }
    fails(function() scrim.open(function(stage) stage:actor("mira", fields) end) end, message)
  end
end)

scrim.test("a VRM animation's expressions and line of sight reach the face", function()
  -- Two times, then a position from 0 to 2 along X, then a slight turn to the left, twice.
  local numbers = { 0, 1, 0, 0, 0, 2, 0, 0, 0, 0.1, 0, 0.995, 0, 0.1, 0, 0.995 }
  local ffi = require("ffi")
  support.write("face.bin", ffi.string(ffi.new("float[16]", numbers), 64))
  local file = support.write("face.vrma", [[{
    "asset": {"version": "2.0"}, "nodes": [{}, {}],
    "extensions": {"VRMC_vrm_animation": {"expressions": {"preset": {"aa": {"node": 0}}}, "lookAt": {"node": 1}}},
    "buffers": [{"uri": "face.bin", "byteLength": 64}], "bufferViews": [{"buffer": 0, "byteLength": 64}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 32, "componentType": 5126, "count": 2, "type": "VEC4"}],
    "animations": [{"samplers": [{"input": 0, "output": 1}, {"input": 0, "output": 2}], "channels": [
      {"sampler": 0, "target": {"node": 0, "path": "translation"}},
      {"sampler": 1, "target": {"node": 1, "path": "rotation"}}]}]}]])
  -- A triangle whose one morph takes it 2 m along X, on a head with an eye.
  local corners = ffi.new("float[18]", { 0, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, 0, 2, 0, 0, 2, 0, 0 })
  support.write("head.bin", ffi.string(corners, 72))
  local head = support.write("head.gltf", [[{
    "asset": {"version": "2.0"}, "nodes": [{"name": "Head", "mesh": 0, "children": [1]}, {"name": "LeftEye"}],
    "scenes": [{"nodes": [0]}], "buffers": [{"uri": "head.bin", "byteLength": 72}],
    "bufferViews": [{"buffer": 0, "byteLength": 72}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "meshes": [{"extras": {"targetNames": ["aa"]},
      "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]}]}]])
  local stage = acting({ animate({ file = file }) }, { model = head })
  support.follows(stage, function() return stage:find("mira"):bounds().x end, { { 0.25, 1 }, { 1, 2 } })
  expect(stage:find("mira"):bone("left_eye"):rotation().y).near(0.1, 0.01)
end)

scrim.test("mistakes are named", function()
  local armless = write_bvh("armless.bvh", function(name) return "x" .. name end, false)
  local function try(fields)
    fields.target = "mira"
    return fields
  end
  fails(function() acting({ clip.animate(try({ file = armless })) }) end,
    "armless.bvh lacks", "left_upper_arm, left_lower_arm")
  fails(function() acting({ clip.animate(try({ animation = "wlak" })) }) end, 'did you mean "walk"')
  fails(function() acting({ clip.animate(try({ animation = "walk" })) }, { humanoid = { head = false } }) end,
    "bones head.")
  fails(function() acting({ clip.animate(try({ mask = "spin" })) }) end, "in mask", 'did you mean "spine"')
  fails(function() acting({ clip.animate(try({ mask = {} })) }) end, "mask must be")
  fails(function() acting({ clip.animate(try({ humanoid = {} })) }) end, "for the bones of a file")
  fails(function() acting({ clip.animate(try({ file = GLIDE, humanoid = { hed = "Head" } })) }) end,
    'did you mean "head"')
  fails(function() acting({ clip.animate(try({ file = GLIDE, humanoid = { head = "Haed" } })) }) end,
    'did you mean "Head"')
  fails(function() acting({ clip.animate(try({ file = GLIDE, humanoid = { head = 99 } })) }) end, "cannot be node 99")
  fails(function() acting({ clip.animate(try({ file = GLIDE, humanoid = { head = 2, neck = 2 } })) }) end, "same node")
end)
