-- stage:choose, with its answers given ahead of time or by a viewer.
local scrim = require("scrim")
local support = require("support")
local at, clip, expect, fails = support.at, scrim.clip, scrim.expect, support.fails

-- A flag waves while two questions are asked, the first at 1 s. A node is named for each answer.
local function story(stage)
  stage:cloth("flag", { strands = support.sheet(2, 5, 0.1), drag = 3 })
  stage:play(scrim.timeline({ clip.wind({ direction = { 1, 0, 1 }, speed = 4, turbulence = 0.5 }) }))
  for _, options in ipairs({ { "stay", "leave" }, { "north", "south", "west" } }) do
    stage:wait(1)
    stage:node(options[stage:choose(options)], { position = { stage:time(), 0, 0 } })
  end
  stage:wait(0.5)
end

local function made_at(stage, name)
  return stage:find(name):position().x
end

scrim.test("headless, it takes the given answers in turn, and then the first option at once", function()
  local stage = scrim.open(story, { choices = { { 2, after = 1.5 } } })
  expect(stage:duration()).equal(4)
  stage:skip()
  expect({ made_at(stage, "leave"), made_at(stage, "north") }).equal({ 2.5, 3.5 })
  expect(stage:choices()).equal({ { 2, after = 1.5 }, { 1, after = 0 } })
end)

scrim.test("a question is open from its tick until that of its answer, after any seek", function()
  local stage = scrim.open(story, { choices = { { 2, after = 1.5 }, 3 } })
  local first = { options = { "stay", "leave" }, time = 1, index = 1 }
  for _, case in ipairs({ { 4 }, { 1, first }, { 59 / 60 }, { 2.5 }, { 149 / 60, first }, { 3.5 } }) do
    expect({ at(stage, case[1]):question() }).equal({ case[2] })
  end
end)

scrim.test("time runs on while a viewer thinks, and the answer lands on the next tick", function()
  local stage = scrim.open(story, { viewer = true })
  local tip = at(stage, 1):find("flag"):point(1, 5)
  expect((at(stage, 3):find("flag"):point(1, 5) - tip):length()).at_least(0.005)
  stage:answer(2)
  expect({ stage:question().index, stage:find("leave") }).equal({ 1 })
  stage:step()
  expect({ made_at(stage, "leave"), stage:question() }).near({ 181 / 60 }, 1e-9)
end)

scrim.test("nothing looks past a question that the viewer has yet to answer", function()
  local stage = scrim.open(story, { viewer = true, choices = { 2 } })
  expect({ stage:duration() }).equal({})
  fails(function() stage:seek("end") end, "before the viewer has chosen")
  stage:skip()
  expect(stage:question()).equal({ options = { "north", "south", "west" }, time = 2, index = 2 })
  at(stage, 2.5):skip()
  expect(stage:time()).equal(2.5)
  stage:answer(3)
  expect(stage:duration()).near(3 + 1 / 60, 1e-9)
end)

scrim.test("after a seek back, an answer lands on the first tick that the script has not seen", function()
  local stage = scrim.open(story, { viewer = true })
  local seen = at(stage, 3):hash()
  at(stage, 2):answer(1)
  expect(at(stage, 3):hash()).equal(seen)
  expect(stage:choices()).equal({ { 1, after = 121 / 60 } })
  expect(made_at(at(stage, 3.5), "stay")).near(181 / 60, 1e-9)
end)

scrim.test("a viewer's choices replay bit for bit, and skipping ends as watching does", function()
  local random = support.random(6)
  for _ = 1, 4 do
    local watched, hashes = scrim.open(story, { viewer = true, history = false }), {}
    repeat
      hashes[#hashes + 1] = watched:hash()
      local question = watched:question()
      if question and random(1, 20) == 1 then
        watched:answer(random(1, #question.options))
      end
      watched:step()
    until watched:time() > (watched:duration() or math.huge)
    local replayed = scrim.open(story, { choices = watched:choices() })
    replayed:skip()
    expect({ replayed:time(), replayed:hash() }).equal({ (#hashes - 1) / 60, hashes[#hashes] })
    for _ = 1, 10 do
      local tick = random(0, #hashes - 1)
      expect(at(replayed, tick / 60):hash()).equal(hashes[tick + 1])
    end
  end
end)

scrim.test("choices that are yet to be asked for are kept for the next replay", function()
  local choices = { { 2, after = 0.5 }, { 3, after = 0 } }
  expect(scrim.open(story, { choices = choices, viewer = true }):choices()).equal(choices)
end)

scrim.test("questions that are open together are answered in the order of asking", function()
  local answers = {}
  local stage = scrim.open(function(stage)
    stage:spawn(function() answers.first = stage:choose({ "a", "b" }) end)
    answers.second = stage:choose({ "c", "d", "e" })
  end, { viewer = true })
  stage:answer(2)
  stage:step()
  expect(stage:question().options).equal({ "c", "d", "e" })
  stage:answer(3)
  stage:step()
  expect(answers).equal({ first = 2, second = 3 })
end)

scrim.test("a wrong question or answer is refused, and changes nothing", function()
  fails(function() scrim.open(function(s) s:choose({ "a" }) end, { choices = { 2 } }) end, "option 2", 'only 1 "a"')
  fails(function() scrim.open(story, { choices = { { 1, afer = 1 } } }) end, "choices must be")
  fails(function() scrim.open(story, { choices = { { 1, after = -1 } } }) end, "choice 1 must be")
  fails(function() scrim.open(function(s) s:choose({}) end) end, "a list of strings")
  fails(function() scrim.open(function(s) s:choose({ "a", 2 }) end) end, "a list of strings")
  fails(function() scrim.open(function(s) s:choose({ "a", "caf\233" }) end) end, "option 2 is not UTF-8")
  fails(function() scrim.open(function(s) s:answer(1) end) end, "a script cannot answer")
  fails(function() scrim.open(function(s) s:choices() end) end, "a script cannot read")
  local stage = scrim.open(story, { viewer = true })
  fails(function() stage:answer(1) end, "no question is open at 0 s")
  stage:seek(1)
  fails(function() stage:answer(3) end, "option 3", 'only 1 "stay", 2 "leave"')
  fails(function() stage:answer(1.5) end, "a whole number")
  stage:answer(2)
  fails(function() stage:answer(1) end, "already has the answer 2")
  expect(stage:choices()).equal({ { 2, after = 1 / 60 } })
end)
