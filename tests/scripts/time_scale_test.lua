-- Slow motion.
local scrim = require("scrim")
local support = require("support")
local S = require("sequence_support")
local clip, keys, expect, follows = scrim.clip, scrim.keys, scrim.expect, support.follows
local directed, walk = S.directed, S.walk

local function scale(value, fields)
  fields = fields or {}
  fields.target, fields.time_scale = "stage", value
  return clip.set(fields)
end

scrim.test("it slows animation, and neither clips, keys nor waits", function()
  local clips = { scale(0.25, { at = 1, duration = 2 }), walk(), S.slide(4), S.event(2, "two") }
  local stage = directed(clips, function(stage)
    stage:wait(5)
  end)
  follows(stage, S.hips, { { 1, 1 }, { 2, 1.25 }, { 3, 1.5 }, { 3.25, 1.75 } })
  follows(stage, S.x, { { 2, 2 } })
  expect({ stage:duration(), S.fired(stage, 9) }).equal({ 5, "two@120" })
end)

scrim.test("an animation that starts in slow motion starts at its offset", function()
  follows(directed({ scale(0.5), walk({ at = 3, offset = 0.5 }) }), S.hips, { { 3, 0.5 }, { 4, 1 } })
end)

scrim.test("keys on it are summed a tick at a time, into root motion and past the end", function()
  local stage = directed({ walk({ root_motion = true }) }, function(stage)
    stage:set({ time_scale = keys({ { 0, 0 }, { 4, 2 } }) })
  end)
  -- Each step takes the scale of the tick that it leaves: the sum of n / 120 / 60 for n below the tick.
  follows(stage, S.hips, { { 2, 119 * 120 / 2 / 7200 }, { 4, 239 * 240 / 2 / 7200 }, { 5, 239 * 240 / 2 / 7200 + 2 } })
end)

scrim.test("it multiplies an animation's speed and that of its timeline", function()
  local ramp = walk({ root_motion = true, speed = keys({ { 0, 0 }, { 4, 4 } }) })
  follows(directed({ S.nest({ ramp }, { speed = 2 }), scale(0.5, { at = 1 }) }), S.hips, { { 1, 2 }, { 2, 2 + 6 / 2 } })
end)

scrim.test("0 freezes every bit of a pose", function()
  local stage = directed({ walk({ root_motion = true, speed = 0.7 }), scale(0.3), scale(0, { at = 1, duration = 5 }) })
  expect(support.at(stage, 6):hash()).equal(support.at(stage, 1):hash())
  follows(stage, S.hips, { { 1, 0.21 }, { 7, 0.42 } })
end)

scrim.test("a jump in a frozen scene still goes to its moment", function()
  local stage = directed({ walk() }, function(stage, playback)
    stage:set({ time_scale = 0 })
    stage:wait(1)
    playback:jump(2.5)
  end)
  follows(stage, S.hips, { { 1, 1.5 }, { 3, 1.5 } })
end)

scrim.test("in the example, each dancer comes to her own mark, and her turn and her skirt slow down", function()
  local stage = scrim.open("../../scripts/examples/sequencing.lua")
  local function travel(from, read)
    local before = read(support.at(stage, from))
    return (read(support.at(stage, from + 0.1)) - before):length()
  end
  for _, name in ipairs({ "mira", "ann" }) do
    expect(support.at(stage, 2):find(name):position()).near(stage:find(name .. "'s mark"):position(), 0.25)
  end
  for _, read in ipairs({
    function() return stage:find("mira"):bone("left_hand"):position() end,
    function() return stage:find("mira/skirt"):point(1, #stage:find("mira/skirt"):strands()[1]) end,
  }) do
    expect(travel(2.75, read) / travel(2.3, read)).at_most(0.3)
  end
end)
