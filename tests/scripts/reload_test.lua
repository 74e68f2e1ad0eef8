-- stage:reload(), as a test file uses it.
local puppet = require("puppet")
local scrim = require("scrim")
local support = require("support")

local expect, write = scrim.expect, support.write

-- The body starts on line 2.
local function save(body)
  return write(
    "scene.lua",
    "local scrim = require('scrim') local clip = scrim.clip return function(stage)\n" .. body .. "\nend"
  )
end

local function contains(text, ...)
  for _, part in ipairs({ ... }) do
    assert(text:find(part, 1, true), ("%q is not in %q"):format(part, text))
  end
end

local function refused(stage, ...)
  local time, hash = stage:time(), stage:hash()
  local reloaded, message = stage:reload()
  expect(reloaded).equal(nil)
  contains(message, ...)
  expect(stage:time()).equal(time)
  expect(stage:hash()).equal(hash)
end

local function is_cold(stage, path, times)
  local cold = scrim.open(path, { choices = stage:choices() })
  for _, time in ipairs(times) do
    expect(support.at(stage, time):hash()).equal(support.at(cold, time):hash())
  end
end

local ROPE = "stage:cloth('rope', { fabric = 'silk', strands = { { { 0, 2, 0 }, { 0.2, 2, 0 }, { 0.4, 2, 0 } } } })"

-- Writes the puppet, this many times as deep.
local function stout(file, bones, depth)
  local grown = {}
  for index, bone in ipairs(bones) do
    grown[index] = { bone[1], bone[2], bone[3], bone[4], { bone[5][1], bone[5][2], bone[5][3] * depth } }
  end
  return puppet.write(file, grown)
end

scrim.test("an actor is dressed and moved again for whatever an edit changes", function()
  local look = { garment = "cape", length = 0.6, motion = "walk", depth = 1, coat = puppet.TAILED }
  local function dress()
    stout("wearer", puppet.BONES, look.depth)
    stout("coat", look.coat, 1.1)
    return save(([[
      local mira = stage:actor("mira", { model = "wearer.gltf" })
      mira:wear("garment", { garment = "%s", length = %g, warm_up = 0 })
      mira:wear("coat", { model = "coat.gltf", attach = "skin", warm_up = 0 })
      stage:collider("skin", { shape = "skin", actor = "mira" })
      stage:play(scrim.timeline({ clip.animate({ at = 0, target = "mira", animation = "%s", loop = true }) }))
    ]]):format(look.garment, look.length, look.motion))
  end
  local stage = support.at(scrim.open(dress()), 0.1)
  for _, edit in ipairs({
    { "length", 0.5 },
    { "garment", "skirt" },
    { "motion", "run" },
    { "depth", 1.2 },
    { "coat", { unpack(puppet.TAILED, 1, #puppet.BONES + 3) } },
  }) do
    look[edit[1]] = edit[2]
    local before, path = stage:hash(), dress()
    assert(stage:reload())
    assert(stage:hash() ~= before, edit[1])
    is_cold(stage, path, { 0.1 })
  end
end)

scrim.test("root motion that is remembered equals a cold start's, past what can be remembered", function()
  local function stroll(animation, speed)
    return save(([[
      stage:actor("mira", { model = "puppet.gltf" })
      stage:play(scrim.timeline({
        clip.animate({ at = 0, target = "mira", animation = "%s", speed = %g, loop = true, root_motion = true }),
      }))
    ]]):format(animation, speed))
  end
  local stage = support.at(scrim.open(stroll("walk", 1.013)), 400)
  for _, edit in ipairs({ { "walk", 0.71 }, { "run", 0.71 } }) do
    local path = stroll(unpack(edit))
    assert(stage:reload())
    is_cold(stage, path, { 400 })
  end
end)

scrim.test("modules, globals and random numbers start afresh, and events fire once", function()
  write("speed.lua", "return 1")
  local path = save(ROPE .. [[
    runs = (runs or 0) + 1
    stage:node("mark", { position = { require("speed"), runs, math.random() } })
    stage:play(scrim.timeline({ clip.event({ at = 0.5, name = "bell" }) }))
  ]])
  local stage = support.at(scrim.open(path), 1)
  local before = stage:find("mark"):position()
  write("speed.lua", "return 2")
  assert(stage:reload())
  expect(stage:find("mark"):position()).near({ 2, 1, before.z }, 0)
  expect(#stage:events()).equal(1)
  is_cold(stage, path, { 1, 3, 0.2 })
end)

scrim.test("a broken save is told with its line, and the last good cutscene plays on", function()
  local good = ROPE .. " stage:wait(2) stage:node('late')"
  local stage = support.at(scrim.open(save(good)), 1)
  save("  local x = = 1")
  refused(stage, "scene.lua:2: ", "\n  2 | local x = = 1")
  save("stage:wait(1)\r\n\terror('on the playhead') -- é")
  refused(stage, "scene.lua:3: on the playhead", "\n  3 | error('on the playhead') -- é")
  save("stage:prop('p', { model = 'nowhere.glb' })")
  refused(stage, "scene.lua:2: ", "nowhere.glb", "2 | stage:prop")
  local path = write("scene.lua", "")
  refused(stage, "scene.lua:1: ", "return function(stage)")
  os.remove(path)
  refused(stage, "cannot read", "scene.lua")
  assert(support.at(stage, 2):find("late"))
  save(good)
  is_cold(stage, path, { 2.5 })
end)

scrim.test("only the ticks up to the playhead are vouched for", function()
  local stage = support.at(scrim.open(save("stage:wait(5)")), 1)
  save("stage:wait(2) error('later')")
  assert(stage:reload())
  contains(select(2, pcall(stage.seek, stage, 3)), "scene.lua:2: later")
  save("stage:wait(0.5)")
  assert(stage:reload())
  expect(stage:time()).near(119 / 60, 1e-9)
  expect(stage:duration()).equal(0.5)
end)

scrim.test("it works with no history, and not from a function or from the script", function()
  local path = save(ROPE)
  local stage = support.at(scrim.open(path, { history = false }), 1)
  save(ROPE .. " stage:set({ gravity = { 0, -3, 0 } })")
  assert(stage:reload())
  is_cold(stage, path, { 1, 2 })
  refused(scrim.open(function() end), "cannot be reloaded")
  contains(select(2, pcall(scrim.open, save("stage:reload()"))), "scene.lua:2: a script cannot reload")
end)

scrim.test("objects follow their names", function()
  local cast = [[
    stage:actor("mira", { model = "puppet.gltf", position = { %d, 0, 0 } })
    stage:collider("ball", { shape = "sphere", radius = 1, position = { 0, 0, 5 } })
    stage:wait(1)
    stage:node("late", { position = { 0, %d, 0 } })
  ]]
  local stage = support.at(scrim.open(save("stage:node('gone') stage:node('turned')" .. cast:format(0, 0))), 1)
  local mira, ball, late, gone = stage:find("mira"), stage:find("ball"), stage:find("late"), stage:find("gone")
  local head, turned, camera = mira:bone("head"), stage:find("turned"), stage:camera()
  stage:seek(0)
  save("stage:light('turned', { type = 'sun' })" .. cast:format(3, 4))
  assert(stage:reload())
  expect(stage:raycast({ origin = { 0, 0, 3 }, direction = { 0, 0, 1 }, distance = 9, ignore = { ball } })).equal(nil)
  expect(head:position().x).near(3, 1e-6)
  expect(camera:position()).near(stage:camera():position(), 0)
  assert(stage:find("mira") == mira and mira:bone("head") == head)
  assert(not late:exists() and not gone:exists() and not turned:exists())
  expect(gone.name .. tostring(gone)).equal('gonenode "gone"')
  support.fails(function() gone:position() end, '"gone" was found before a reload', "no object")
  support.fails(function() turned:get("visible") end, '"light"')
  support.fails(function() stage:overlap({ shape = "sphere", radius = 1, ignore = { gone } }) end, "reload")
  stage:seek(1)
  expect(late:position().y).equal(4)
  save("stage:node('gone', { position = { 7, 0, 0 } })")
  assert(stage:reload())
  expect(gone:position().x).equal(7)
end)

-- Each question is `wait, options`, and leaves a node named for its answer.
local function ask(...)
  return save("local function ask(wait, options) stage:wait(wait) stage:node(options[stage:choose(options)]) end\n"
    .. "ask(" .. table.concat({ ... }, ") ask(") .. ")")
end

-- A viewer has left at 1.5 s, and gone east at 3 s.
local function watched()
  local stage = scrim.open(ask("1, { 'stay', 'leave' }", "1, { 'east', 'west' }"), { viewer = true })
  support.at(stage, 89 / 60):answer(2)
  support.at(stage, 179 / 60):answer(1)
  return support.at(stage, 6)
end

scrim.test("a viewer's answers keep their delays, even from past the playhead", function()
  local stage = watched()
  stage:seek(0)
  local path = ask("2, { 'stay', 'leave' }", "1, { 'east', 'west' }")
  assert(stage:reload() and stage:reload())
  expect(#stage:choices()).equal(2)
  assert(not support.at(stage, 149 / 60):find("leave") and support.at(stage, 2.5):find("leave"))
  assert(support.at(stage, 4):find("east"))
  is_cold(stage, path, { 3.9, 4 })
end)

scrim.test("they follow options that are moved or reworded, and questions that are moved", function()
  for _, case in ipairs({
    { "leave east", "1, { 'leave', 'hide', 'stay' }", "1, { 'west', 'east' }" },
    { "depart east", "1, { 'stay', 'depart' }", "1, { 'east', 'west' }" },
    { "leave east", "1, { 'east', 'west' }", "1, { 'stay', 'leave' }" },
    { "east", "1, { 'east', 'west' }" },
  }) do
    local stage = watched()
    local path = ask(unpack(case, 2))
    assert(stage:reload())
    for name in case[1]:gmatch("%a+") do
      assert(stage:find(name), name)
    end
    is_cold(stage, path, { 6 })
  end
end)

scrim.test("a new question waits for the viewer, and the answers after it are kept", function()
  local stage = watched()
  ask("0, { 'red', 'green', 'blue' }", "1, { 'stay', 'leave' }", "1, { 'east', 'west' }")
  assert(stage:reload() and stage:reload())
  expect(stage:time()).equal(6)
  expect(stage:question().options[3]).equal("blue")
  stage:answer(3)
  stage:skip()
  assert(stage:find("blue") and stage:find("leave") and stage:find("east"))
end)

scrim.test("answers that were given ahead stay by their numbers, as in a cold start", function()
  local stage = support.at(scrim.open(ask("0, { 'stay', 'leave' }"), { choices = { 2 } }), 1)
  ask("0, { 'leave', 'stay' }")
  assert(stage:reload() and stage:find("stay"))
  ask("0, { 'stay' }")
  refused(stage, "the answer to question 1 is option 2")
end)

scrim.test("the picture follows an edit at once", function()
  local function paint(fields)
    return save("stage:play(scrim.timeline({ clip.shot({ at = 0, position = { 0, 0, 4 }, look_at = { 0, 0, 0 } }) }))"
      .. (" stage:prop('p', { shape = 'convex', points = { %s } })"):format(fields))
  end
  local look = { width = 32, height = 18, samples = 1 }
  local stage = scrim.open(paint("{ 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }"))
  local before = stage:render(look)
  local path = paint("{ 0, 0, 0 }, { -1, 0, 0 }, { 0, -1, 0 }, { 0, 0, 1 }")
  assert(stage:reload())
  assert(stage:render(look):difference(before) > 0)
  expect((stage:render(look):difference(scrim.open(path):render(look)))).equal(0)
end)
