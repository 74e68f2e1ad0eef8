-- For each class of edit: how many ticks of cloth a reload solves again, and that it equals a cold start.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local expect = scrim.expect

local PLAYHEAD, SPACING = 600, 48

-- Each <name:text> is a place to edit.
local SCENE = [[
local scrim = require("scrim")
local clip, keys = scrim.clip, scrim.keys
<comment:>
local STRANDS = {}
for x = 1, 3 do
  STRANDS[x] = { { x / 10, 0, 0 }, { x / 10, -0.1, 0 }, { x / 10, -0.2, 0 }, { x / 10, -0.3, 0 } }
end
return function(stage)
  <first:>
  stage:light("lamp", { type = "point", position = { 0, <lamp:2>, 2 } })
  stage:prop("vase", { shape = "sphere", radius = <vase:0.1> })
  stage:prop("floor", { shape = "plane", collide = true, material = { color = <paint:"#808080"> },
    position = { 0, <floor:0>, 0 } })
  stage:collider("gate", { shape = "sphere", radius = <gate:1>, trigger = true })
  stage:node("cup", { position = { -0.4, <cup:1.2>, 0.3 } })
  stage:actor("mira", { model = <model:PUPPET> })
  stage:actor("ren", { model = PUPPET, position = { 3, 0, 0 } })
  stage:collider("glove", { shape = "sphere", radius = <glove:0.1>, parent = "ren/right_hand", shared = false })
  stage:cloth("scarf", { parent = "mira/right_hand", strands = STRANDS, links = "sheet", fabric = "silk",
    color = <dye:"#ff0000"> })
  stage:cloth("sash", { parent = "ren/hips", strands = STRANDS, links = "sheet", fabric = <fabric:"silk"> })
  stage:play(scrim.timeline({
    <clips:>
    clip.shot({ position = { 0, 1, <shot:4> }, look_at = "mira/head" }),
    clip.animate({ target = "mira", animation = "wave", loop = true }),
    clip.animate({ target = "ren", animation = "wave", loop = true, speed = <pace:1> }),
    clip.wind({ duration = <calm:20>, turbulence = 0.5, speed = keys({ { 0, 1 }, { 8, 4 }, { 12, <gust:2> } }) }),
    clip.reach({ at = 9, target = "mira/right_hand", point = "cup", blend = 0.5 }),
    clip.set({ target = "ren",
      position = keys({ { 0, { 3, 0, 0 } }, { 7, { 2, 0, 0 } }, { 11, { <walk:1>, 0, 0 } } }) }),
  }))
  stage:wait(6)
  <later:>
end
]]

local function write(edits)
  local text = SCENE:gsub("<(%a+):(.-)>", function(name, usual) return edits[name] or usual end)
  return support.write("scene.lua", (text:gsub("PUPPET", ("%q"):format(puppet.path))))
end

local function cost_of(stage, read)
  local before = stage:stats().cloth_ticks
  read()
  return stage:stats().cloth_ticks - before
end

local function solved(edits)
  local stage = scrim.open(write(edits))
  support.at(stage, 12):hash()
  return support.at(stage, PLAYHEAD / 60)
end

local function expect_as_cold(stage, path)
  local cold = scrim.open(path)
  for _, seconds in ipairs({ PLAYHEAD / 60, 12, 3 }) do
    expect(support.at(stage, seconds):hash()).equal(support.at(cold, seconds):hash())
  end
end

local LINING = [[stage:cloth("lining", { parent = "mira/right_hand", position = { 0, 0, 0.02 }, strands = STRANDS,
  links = "sheet", fabric = "silk", layer = 1 })]]

-- Each gives the seconds from which the scarf and the sash may differ; or false, for never.
for _, case in ipairs({
  { "a comment", { comment = "-- A note.\n\n" }, false, false },
  { "a light, a shot and what only shows", { lamp = "3", shot = "5", paint = '"#102030"', dye = '"#00ff00"' },
    false, false },
  { "new clips that only paint", { clips = [[clip.set({ at = 1, target = "scarf", color = "#00ff00" }),
    clip.set({ at = 1, target = "scarf", materials = { cloth = { shading = "hair", translucency = 1 } } }),
    clip.set({ at = 1, target = "mira", material = { shading = "skin" } }),
    clip.set({ at = 2, target = "floor", material = { color = "#ff0000", roughness = 0.2 } }),]] }, false, false },
  { "what no cloth meets", { vase = "0.5", gate = "2" }, false, false },
  { "objects and clips that renumber the rest", { first = 'stage:node("spare")',
    clips = [[clip.shot({ at = 2, lens = 50 }), clip.lighting({ preset = "candle" }), clip.subtitle({ text = "Hm" }),
      clip.set({ target = "stage", environment = "sky", environment_intensity = 2, sky = { haze = 1 } }),
      clip.set({ target = "stage", exposure = 1 }), clip.event({ at = 1, name = "bell" }),]] }, false, false },
  { "an end that lies past the playhead", { calm = "11" }, false, false },
  { "a late key of a wind", { gust = "9" }, 8, 8 },
  { "a late key of one actor's way", { walk = "0" }, false, 7 },
  { "what one actor reaches for", { cup = "1.5" }, 9, false },
  { "one actor's animation", { pace = "2" }, false, 0 },
  { "one cloth's fabric", { fabric = '"denim"' }, false, 0 },
  { "one actor's own collider", { glove = "0.2" }, false, 0 },
  { "a wind for one cloth", { clips = 'clip.wind({ speed = 5, affects = { target = "ren" } }),' }, false, 0 },
  { "a tear", { clips = 'clip.param_edit({ at = 5, target = "scarf", tear = { row = 2 } }),' }, 5, false },
  { "a blend_pose", { clips = 'clip.blend_pose({ at = 4, target = "ren" }),' }, false, 4 },
  { "a layer that is added later", { later = LINING }, 6, false },
  { "a cloth that is removed", { later = 'stage:find("sash"):remove()' }, false, false },
  { "gravity", { later = "stage:set({ gravity = { 0, -3, 0 } })" }, 6, 6 },
  { "slow motion", { later = "stage:set({ time_scale = 0.5 })" }, 6, 6 },
  { "the floor", { floor = "0.8" }, 0, 0 },
}) do
  scrim.test("editing " .. case[1], function()
    for index, name in ipairs({ "scarf", "sash" }) do
      local stage, path = solved({}), write(case[2])
      local cost = cost_of(stage, function()
        assert(stage:reload())
        return stage:find(name) and stage:find(name):measure()
      end)
      local least = case[2 + index] and PLAYHEAD - 60 * case[2 + index] or 0
      assert(cost >= least - 1 and cost <= least + SPACING, ("the %s took %d ticks, not %d"):format(name, cost, least))
      expect_as_cold(stage, path)
    end
  end)
end

scrim.test("a model counts by its contents, and not by when it was saved", function()
  local edits = { model = ("%q"):format(puppet.write("twin", puppet.BONES)) }
  local stage, path = solved(edits), write(edits)
  puppet.write("twin", puppet.BONES)
  local function reload()
    assert(stage:reload())
    support.at(stage, PLAYHEAD / 60):hash()
  end
  expect(cost_of(stage, reload)).at_most(SPACING)
  puppet.write("twin", puppet.BONES, function(document) document.nodes[1].scale = { 1.1, 1.1, 1.1 } end)
  expect(cost_of(stage, reload)).equal(PLAYHEAD)
  expect_as_cold(stage, path)
end)

scrim.test("what is solved past the playhead outlasts reloads, and a failed one", function()
  local stage = solved({})
  support.at(stage, 1):hash()
  for lamp = 3, 5 do
    write({ lamp = tostring(lamp) })
    assert(stage:reload())
    stage:hash()
  end
  write({ floor = "0.8",
    first = 'stage:spawn(function() stage:wait(0.9) stage:find("sash"):measure() error("no") end)' })
  expect(stage:reload()).equal(nil)
  expect(cost_of(stage, function() support.at(stage, 12):hash() end)).at_most(SPACING)
  expect_as_cold(stage, write({ lamp = "5" }))
end)

scrim.test("a tick counts once, though its parts are read one by one", function()
  local stage = support.at(scrim.open(write({})), 5)
  stage:find("scarf"):measure()
  stage:find("sash"):measure()
  expect(stage:stats().cloth_ticks).equal(300)
end)

scrim.test("a layer that is held in a pose presses on the next as it did before the reload", function()
  local windy = { later = LINING, clips = "clip.wind({ direction = { 0, 0, 1 }, speed = 6 })," }
  local pose = support.write("scarf.pose", "")
  support.at(scrim.open(write(windy)), 5):find("scarf"):save_pose(pose)
  local held = { later = LINING:gsub("0.02", "0.006"),
    clips = ('clip.cloth_pose({ at = 7, duration = 9, target = "scarf", file = %q }),'):format(pose) }
  local stage = solved(held)
  assert(stage:reload())
  expect_as_cold(stage, write(held))
end)
