-- Which clips apply when, as an author sees it.
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect, fails = scrim.clip, scrim.keys, scrim.expect, support.fails

local function x_of(stage)
  return stage:find("box"):position().x
end

local function put(x, fields)
  fields.target, fields.position = "box", { x, 0, 0 }
  return clip.set(fields)
end

scrim.test("blend fades a clip over what runs beneath it, inside its span", function()
  local stage = support.playing({ box = {} }, {
    put(2, { at = 0 }), put(10, { at = 1, duration = 4, blend = { 1, 2 } }),
  })
  support.follows(stage, x_of, { { 1, 2 }, { 1.5, 6 }, { 2, 10 }, { 3, 10 }, { 4, 6 }, { 5, 2 } })
end)

scrim.test("hold keeps a clip's last state after its duration", function()
  local path = keys({ { 0, { 0, 0, 0 } }, { 4, { 4, 0, 0 } } })
  local stage = support.playing({ box = {} }, {
    clip.set({ duration = 1, hold = true, target = "box", position = path }),
  })
  support.follows(stage, x_of, { { 0.5, 0.5 }, { 3, 1 } })
  expect(stage:duration()).equal(1)
end)

scrim.test("ties go to the order of playing, then of the list", function()
  local stage = scrim.open(function(stage)
    stage:node("box")
    stage:play(scrim.timeline({ put(1, { at = 0 }), put(2, { at = 0 }), put(3, { at = 1 }) }))
    stage:play(scrim.timeline({ put(4, { at = 1 }) }))
  end)
  support.follows(stage, x_of, { { 0, 2 }, { 1, 4 } })
end)

scrim.test("markers time clips and seeks, wherever the timeline is played", function()
  local stage = scrim.open(function(stage)
    stage:node("box")
    stage:wait(1)
    stage:play(scrim.timeline({ put(5, { at = { "door", 0.5 } }), clip.marker({ at = 2, name = "door" }) }))
  end)
  stage:seek("door")
  expect(stage:time()).equal(3)
  support.follows(stage, x_of, { { 3.4, 0 }, { 3.5, 5 } })
  fails(function() stage:seek("dor") end, 'did you mean "door"')
end)

scrim.test("stop releases clips that would hold, at once or over a blend", function()
  local stage = scrim.open(function(stage)
    stage:node("box")
    for _, options in ipairs({ {}, { blend = 1 } }) do
      local playback = stage:play(scrim.timeline({ put(8, {}) }))
      stage:wait(1)
      playback:stop(options)
      stage:wait(1)
    end
  end)
  support.follows(stage, x_of, { { 0.9, 8 }, { 1, 0 }, { 3, 8 }, { 3.25, 6 }, { 4, 0 } })
end)

scrim.test("a clip may name an object that the script makes later on the same tick", function()
  local stage = scrim.open(function(stage)
    stage:play(scrim.timeline({ put(1, { at = 0 }), clip.set({ at = 1, target = "late", scale = 2 }) }))
    stage:node("box")
    stage:wait(1)
    stage:node("late")
  end)
  expect({ x_of(stage), support.at(stage, 1):find("late"):get("scale").x }).equal({ 1, 2 })
end)

scrim.test("Euler keys go the long way round, and quats the short", function()
  local function facing(from, to)
    local stage = support.playing({ box = {} }, {
      clip.set({ target = "box", rotation = keys({ { 0, from }, { 2, to } }) }),
    })
    return support.at(stage, 1):find("box"):rotation() * scrim.vec3(0, 0, 1)
  end
  expect(facing({ 0, 0, 0 }, { 0, 360, 0 })).near({ 0, 0, -1 }, 1e-6)
  expect(facing(scrim.quat({ 0, 0, 0 }), scrim.quat({ 0, 270, 0 }))).near({ -math.sqrt(0.5), 0, math.sqrt(0.5) }, 1e-6)
end)

scrim.test("active lists the clips that apply, with their keys' present values", function()
  local stage = support.playing({ box = {} }, {
    clip.wind({ at = 1, duration = 4, blend = 2, speed = keys({ { 0, 0 }, { 2, 8 } }) }),
    clip.set({ at = 0, target = "box", scale = keys({ { 0, 1 }, { 4, 5 } }) }),
    clip.lighting({ at = 0, duration = 3, preset = { key = { intensity = keys({ { 0, 0 }, { 4, 2 } }) } } }),
  })
  stage:seek(2)
  local wind = stage:active("wind")[1]
  expect({ wind.kind, wind.start, wind.speed, wind.strength, wind.duration }).equal({ "wind", 1, 4, 0.5, 4 })
  assert(wind.source:find("timeline_test.lua:%d+$"))
  expect(stage:active("set")[1].scale).equal({ 3, 3, 3 })
  expect(stage:active("lighting")[1].preset.key.intensity).equal(1)
  expect({ #stage:active(), #support.at(stage, 5):active() }).equal({ 3, 1 })
  fails(function() stage:active("wnid") end, 'did you mean "wind"')
end)

scrim.test("a clip keeps nothing of the table that it was made from", function()
  local fields, list = { target = "box", position = { 1, 0, 0 } }, {}
  list[1] = clip.set(fields)
  local timeline = scrim.timeline(list)
  fields.position[1], list[1] = 9, nil
  collectgarbage()
  expect(x_of(scrim.open(function(stage)
    stage:node("box")
    stage:play(timeline)
  end))).equal(1)
end)

scrim.test("a path starts from the file that gives it, and an error names the clip's own file", function()
  support.write("timelines/moods/red.lua", "return { key = { color = '#ff0000' } }")
  support.write("timelines/one.lua", [[
local scrim = require("scrim")
return scrim.timeline({
  scrim.clip.lighting({ preset = "moods/red.lua" }),
  scrim.clip.set({ at = 1, target = "bx", scale = 2 }),
})]])
  local stage = scrim.open(support.write("scripts/one.lua", [[
return function(stage)
  stage:node("box")
  stage:play("../timelines/one.lua")
end]]))
  expect(stage:active("lighting")[1].preset).equal({ name = "moods/red.lua", key = { color = "#ff0000" } })
  local _, message = pcall(stage.skip, stage)
  assert(message:find('timelines/one.lua:4: set clip: .*did you mean "box"'), message)
end)

scrim.test("mistakes in timelines are named", function()
  local nothing = support.write("nothing.lua", "local forgotten = 1")
  fails(function() clip.sohw({}) end, "scrim.clip has no", "shot")
  fails(function() clip.shot({ lens = 0 }) end, "shot clip: lens")
  fails(function() clip.set({ target = "box", postion = { 0, 0, 0 } }) end, 'did you mean "position"')
  fails(function() clip.lighting({ preset = "candel" }) end, 'did you mean "candle"')
  fails(function() keys({ 0, 0 }, { 1, 1 }) end, "as one list")
  fails(function() keys({ { 1, 0 }, { 0, 1 } }) end, "keys:")
  fails(function() scrim.timeline({ put(1, {}), nil, put(2, {}) }) end, "item 2 must be a clip", "nil")
  fails(function() scrim.timeline({ { at = 1 } }) end, "item 1 must be a clip", "a table")
  fails(function() scrim.timeline({ duraton = 1 }) end, 'did you mean "duration"')
  fails(function() scrim.open(function(s) s:play({ put(1, {}) }) end) end, "scrim.timeline")
  fails(function() scrim.open(function(s) s:play(nothing) end) end, "nothing.lua must end with")
  fails(function() scrim.open(function(s) s:play("absent.lua") end) end, "absent.lua")
  fails(function() scrim.open("absent.lua") end, "absent.lua")
  assert(select(2, pcall(scrim.open, nothing)):find("nothing.lua:1: a script must end with"))
end)

scrim.test("the memory of a script's clips counts toward its cap", function()
  local _, message = pcall(scrim.open, support.write("greedy.lua", [[
local scrim = require("scrim")
return function()
  local kept, text = {}, ("x"):rep(1e7)
  for i = 1, 100 do kept[i] = scrim.clip.event({ name = "a", data = text }) end
end]]))
  assert(message:find("greedy.lua:4: .*512 MB"), message)
end)
