-- Hair, a ponytail and a necklace on the built-in figure, at rest and in motion.
local scrim = require("scrim")
local expect, clip = scrim.expect, scrim.clip

local ALL = { "hair", "ponytail", "necklace" }

local function wearing(garments, clips)
  local stage = scrim.open(function(stage)
    local actor = stage:actor("it", { figure = {} })
    for _, garment in ipairs(garments) do
      actor:wear(garment, { garment = garment })
    end
    stage:play(scrim.timeline(clips))
  end, { history = false })
  return stage, stage:find("it")
end

-- The mean of a part's tips, as seen from the head's joint.
local function tips(actor, name)
  local sum, strands = scrim.vec3(0, 0, 0), actor:part(name):strands()
  for _, points in ipairs(strands) do
    sum = sum + points[#points]
  end
  return sum / #strands - actor:bone("head"):position()
end

-- The worst that each part measures over some ticks.
local function worst(stage, actor, garments, ticks, field)
  local most = 0
  for _ = 1, ticks do
    stage:step()
    for _, garment in ipairs(garments) do
      most = math.max(most, actor:part(garment):measure()[field])
    end
  end
  return most
end

scrim.test("all three hang still, fly in a wind, and fall back", function()
  local wind = clip.wind({ at = 1, duration = 1, direction = { 0, 0, -1 }, speed = 6 })
  local stage, actor = wearing(ALL, { wind })
  local hair, tail = tips(actor, "hair"), tips(actor, "ponytail")
  expect(hair.y).at_most(-0.2)
  expect(tail.z).at_most(-0.12)
  expect(worst(stage, actor, ALL, 55, "speed")).at_most(0.02)
  stage:seek(1.95)
  expect(hair.z - tips(actor, "hair").z).at_least(0.1)
  expect(tail.z - tips(actor, "ponytail").z).at_least(0.1)
  stage:seek(5)
  expect((tips(actor, "hair") - hair):length()).at_most(0.04)
  expect((tips(actor, "ponytail") - tail):length()).at_most(0.005)
  expect(worst(stage, actor, ALL, 10, "speed")).at_most(0.02)
end)

scrim.test("all three swing in a twirl, and stay out of the body", function()
  local stage, actor = wearing(ALL, { clip.animate({ target = "it", animation = "twirl" }) })
  local lowest, highest = tips(actor, "hair").y, -1
  for _ = 1, 30 do
    expect(worst(stage, actor, ALL, 5, "penetration")).at_most(0.004)
    highest = math.max(highest, tips(actor, "hair").y)
  end
  expect(highest - lowest).at_least(0.08)
  local pendant = actor:part("necklace"):point(2, 2) - actor:bone("neck"):position()
  expect(pendant:length()).at_most(0.2)
  expect(pendant.y).at_most(-0.04)
end)

scrim.test("hair that is first seen on a bowed head lies in front of the shoulders", function()
  local stage, actor = wearing({ "hair", "necklace" }, {
    clip.set({ target = "it/neck", rotation = { 15, 0, 0 } }),
    clip.set({ target = "it/head", rotation = { 35, 0, 0 } }),
  })
  local count = 0
  for _, points in ipairs(actor:part("hair"):strands()) do
    count = count + (points[#points].z > actor:bone("neck"):position().z + 0.03 and 1 or 0)
  end
  expect(count).at_least(6)
  expect(worst(stage, actor, { "hair", "necklace" }, 10, "penetration")).at_most(0.001)
end)

scrim.test("a walk that jumps back to its start does not fling the hair", function()
  local stage, actor = wearing({ "hair" }, { clip.animate({ target = "it", animation = "walk", loop = true }) })
  stage:seek(0.9)
  expect(worst(stage, actor, { "hair" }, 30, "speed")).at_most(2.5)
end)

scrim.test("the figure's own hair is drawn only while no worn hair is", function()
  local pictures = {}
  for _, own in ipairs({ "bun", "none" }) do
    local stage = scrim.open(function(stage)
      stage:actor("it", { figure = { hair = own } }):wear("hair", { garment = "hair", warm_up = 0 })
      stage:play(scrim.timeline({
        clip.shot({ position = { 1, 1.6, -0.1 }, look_at = { 0, 1.6, -0.1 }, lens = 90 }),
        clip.set({ at = 0.05, target = "it/hair", visible = false }),
      }))
    end)
    pictures[own] = { worn = stage:render({ width = 32, height = 32 }) }
    stage:seek(0.05)
    pictures[own].bare = stage:render({ width = 32, height = 32 })
  end
  expect((pictures.bun.worn:difference(pictures.none.worn))).at_most(0.002)
  expect((pictures.bun.bare:difference(pictures.none.bare))).at_least(0.02)
end)
