-- Cloth under `time_scale`.
local scrim = require("scrim")
local skirted = require("skirted")
local support = require("support")
local clip, keys, expect, vec3 = scrim.clip, scrim.keys, scrim.expect, scrim.vec3
local at, worst, apart = support.at, skirted.worst, skirted.apart
local script, open = skirted.script, skirted.open

local RAMP = keys({ { 0, 1 }, { 0.3, 0, "out_cubic" }, { 0.4, 0 }, { 0.7, 3, "in_cubic" } })

local function scaled(time, scale, substeps)
  return clip.set({ at = time, target = "stage", time_scale = scale, substeps = substeps })
end

-- A stiff rod that is let go 20 degrees from hanging, on a joint that is all but free.
local function pendulum(stage)
  stage:node("root", {})
  local tip = { math.sin(math.rad(20)), -math.cos(math.rad(20)), 0 }
  stage:cloth("it", { parent = "root", strands = { { { 0, 0, 0 }, tip } }, bend = 0, damping = 0, warm_up = 0 })
end

scrim.test("a swing takes the same time of its own at any scale, with substeps set or not", function()
  for _, substeps in ipairs({ false, 2, 20 }) do
    local function tip(scale)
      local stage = open(pendulum, { scaled(0, scale, substeps or nil) })
      return at(stage, 0.5 / scale):find("it"):point(1, 2).x
    end
    local usual = tip(1)
    expect(usual).near(0.05, 0.05)
    for _, scale in ipairs({ 0.05, 0.3, 1.25, 2.5, 10 }) do
      expect(tip(scale)).near(usual, 0.005)
    end
  end
end)

scrim.test("frozen cloth keeps its bits, goes with a parent that is set, and then goes on as it would have", function()
  local thawed = open(pendulum, {
    clip.set({ at = 0.25, duration = 1, target = "stage", time_scale = 0 }),
    clip.set({ at = 0.75, target = "root", position = { 0.3, 0, 0 }, rotation = { 0, 60, 0 } }),
  })
  local it, turn = thawed:find("it"), at(thawed, 1):find("root"):rotation()
  local function moved(point)
    return turn * point + vec3(0.3, 0, 0)
  end
  local frozen = at(thawed, 0.25) and it:strands()
  expect(apart(frozen, at(thawed, 0.7) and it:strands())).equal(0)
  expect(apart(frozen, at(thawed, 1) and it:strands(), moved)).at_most(1e-5)
  local usual = at(open(pendulum, {}), 0.75):find("it"):strands()
  expect(apart(usual, at(thawed, 1.75) and it:strands(), moved)).at_most(1e-4)
end)

scrim.test("a piece that is torn off stays behind when its frozen cloth is carried away", function()
  local stage = open(function(stage)
    stage:node("root", {})
    stage:cloth("it", { parent = "root", strands = support.sheet(1, 6, 0.1) })
  end, {
    clip.param_edit({ target = "it", tear = { row = 3 } }),
    scaled(0.2, 0),
    clip.set({ at = 0.5, target = "root", position = { 0.5, 0, 0 }, rotation = { 0, 0, 30 } }),
  })
  local tip = at(stage, 0.4):find("it"):point(1, 6)
  expect(at(stage, 0.6):find("it"):point(1, 6)).near(tip, 1e-5)
  expect(stage:find("it"):point(1, 3).x).near(0.6, 1e-3)
end)

scrim.test("a parent that is keyed through a ramp to a stop does not fling its cloth", function()
  local slide = clip.set({ target = "root", position = keys({ { 0, { 0, 0, 0 } }, { 2, { 0, 1, 2 } } }) })
  local stage = open(pendulum, { slide, scaled(0.2, RAMP) })
  expect(worst(stage, { stage:find("it") }, 70).speed).at_most(15)
end)

for _, name in ipairs({ "rigged", "dressed" }) do
  scrim.test("no change of pace jolts the cloth of a " .. name .. " actor", function()
    for _, case in ipairs({ { 0.002 }, { 0.02, 12 }, { RAMP } }) do
      local stage = at(open(skirted[name], { scaled(0, 1, case[2]), scaled(0.1, case[1]) }), 0.1)
      expect(worst(stage, stage:find("mira"):parts(), case[1] == RAMP and 42 or 15).speed).at_most(0.4)
    end
  end)

  scrim.test("a " .. name .. " runner's cloth stays outside her in fast motion, and all seeks exactly", function()
    local run = clip.animate({ target = "mira", animation = "run", loop = true, root_motion = true })
    local stage = open(skirted[name], { run, scaled(0, 8) })
    local measures = worst(stage, stage:find("mira"):parts(), 10)
    expect(measures.penetration).at_most(0.005)
    expect(measures.speed).at_most(12)
    local jump = clip.set({ at = 0.4, target = "mira", position = { 0, 0, 9 } })
    skirted.seeks_exactly(script(skirted[name], { run, scaled(0, RAMP), jump }), { 46, 41, 40, 24, 25, 19, 9, 44 })
  end)
end
