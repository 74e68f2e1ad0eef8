-- How feet and hands meet the floor, and how the hips ride over them, on bodies of other proportions.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, expect = scrim.clip, scrim.expect

local function acting(fields, ...)
  local clips = {}
  for index, animation in ipairs({ ... }) do
    animation.target = "mira"
    clips[index] = clip.animate(animation)
  end
  local stage = scrim.open(function(stage)
    stage:actor("mira", fields)
    stage:play(scrim.timeline(clips))
  end)
  return stage, stage:find("mira")
end

-- The least and the most of `read`, over these ticks.
local function range(stage, first, last, step, read)
  local least, most = math.huge, -math.huge
  for tick = first, last, step do
    stage:seek(tick / 60)
    local value = read()
    least, most = math.min(least, value), math.max(most, value)
  end
  return least, most
end

-- A second of a rig whose thighs are 30 long and whose shins are 14. `frame` gives, for a time, the hips' height and
-- the degrees about X of the hips, of both arms, and of each leg's three joints.
local function write_take(file, frame)
  local function chain(side, names, offsets, tip)
    local text = "End Site { OFFSET " .. tip .. " }\n"
    for index = #names, 1, -1 do
      text = ("JOINT %s%s {\nOFFSET %s\nCHANNELS 1 Xrotation\n%s}\n"):format(side, names[index], offsets[index], text)
    end
    return text
  end
  local arm, leg = { "Arm", "ForeArm", "Hand" }, { "UpLeg", "Leg", "Foot" }
  local lines = {
    "HIERARCHY\nROOT Hips {\nOFFSET 0 0 0\nCHANNELS 2 Yposition Xrotation",
    chain("", { "Head" }, { "0 32 0" }, "0 8 0"),
    chain("Left", arm, { "9 26 0", "0 -9 0", "0 -9 0" }, "0 -4 0"),
    chain("Right", arm, { "-9 26 0", "0 -9 0", "0 -9 0" }, "0 -4 0"),
    chain("Left", leg, { "5 0 0", "0 -30 0", "0 -14 0" }, "0 -4 7"),
    chain("Right", leg, { "-5 0 0", "0 -30 0", "0 -14 0" }, "0 -4 7"),
    "}\nMOTION\nFrames: 61\nFrame Time: 0.0166667",
  }
  for tick = 0, 60 do
    local height, hips, arms, left, right = frame(tick / 60)
    lines[#lines + 1] = ("%f %f 0 %f 0 0 %f 0 0 %s %s"):format(height, hips, arms, arms, left, right)
  end
  return support.write(file, table.concat(lines, "\n") .. "\n")
end

-- On the spot: each ankle slides back along the floor, and swings forward above it.
local TREADMILL = write_take("treadmill.bvh", function(time)
  local function leg(phase)
    local ahead = 16 * math.cos(2 * math.pi * phase)
    local down = 38 - 12 * math.max(-math.sin(2 * math.pi * phase), 0)
    local squared = ahead * ahead + down * down
    local thigh = -math.atan2(ahead, down) - math.acos((squared + 30 ^ 2 - 14 ^ 2) / (60 * math.sqrt(squared)))
    local knee = math.acos((squared - 30 ^ 2 - 14 ^ 2) / (2 * 30 * 14))
    return ("%f %f %f"):format(math.deg(thigh), math.deg(knee), -math.deg(thigh + knee))
  end
  return 42, 0, 0, leg(time), leg(time + 0.5)
end)

-- The puppet in clogs that reach far ahead of its ankles and far behind, with toes close to the ankles.
local function write_clogged()
  local bones = {}
  for _, bone in ipairs(puppet.BONES) do
    local side, x = bone[1]:match("(.*)Foot"), bone[3][1]
    bones[#bones + 1] = side and { bone[1], bone[2], bone[3], { x, 0.04, -0.05 }, { 0.05, 0.04, 0.09 } } or bone
    if side then
      bones[#bones + 1] = { side .. "Toes", bone[1], { x, 0.02, 0.04 }, { x, 0.02, 0.15 }, { 0.05, 0.02, 0.11 } }
    end
  end
  return puppet.write("clogged", bones)
end
local CLOGGED = write_clogged()

scrim.test("hips that are still in the source neither drift nor lurch, even as it loops", function()
  local stage, mira = acting({ model = puppet.path }, { file = TREADMILL, loop = true })
  local hips = mira:bone("hips")
  local back, front = range(stage, 0, 90, 1, function() return hips:position().z end)
  expect(back).near(0, 0.005)
  expect(front).near(0, 0.005)
  local path = {}
  local _, lurch = range(stage, 0, 90, 1, function()
    path[#path + 1] = hips:position()
    return #path < 3 and 0 or (path[#path] - path[#path - 1] * 2 + path[#path - 2]):length()
  end)
  expect(lurch).near(0, 0.005)
end)

scrim.test("a model's own soles meet the floor, whatever their shape", function()
  for _, case in ipairs({ { { animation = "walk" }, 0.002 }, { { file = TREADMILL }, 0.05 } }) do
    local stage, mira = acting({ model = CLOGGED }, case[1])
    local lowest, highest = range(stage, 0, 60, 1, function() return mira:bounds().y end)
    expect(lowest).near(0, 0.002)
    expect(highest).near(0, case[2])
  end
end)

scrim.test("feet stay out of the floor through a blend", function()
  for _, pair in ipairs({ { "walk", "idle" }, { "idle", "run" } }) do
    local stage, mira = acting({ model = CLOGGED }, { animation = pair[1], loop = true, root_motion = true },
      { at = 1, blend = 0.5, animation = pair[2], loop = true, root_motion = true })
    expect((range(stage, 60, 90, 1, function() return mira:bounds().y end))).near(0, 0.004)
  end
end)

scrim.test("longer arms lean on the floor, and do not go through it", function()
  -- It stands for half a second, and is then on its short arms in a plank.
  local plank = write_take("plank.bvh", function(time)
    if time < 0.5 then
      return 48, 0, 0, "0 0 0", "0 0 0"
    end
    return 17, 76, -76, "0 0 0", "0 0 0"
  end)
  local stage, mira = acting({ model = puppet.path }, { file = plank })
  stage:seek(0.9)
  expect(mira:bounds().y).near(0, 0.003)
  expect(mira:bone("left_hand"):position().y).near(0.14, 0.01)
end)
