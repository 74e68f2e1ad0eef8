-- Coroutines, waits and events.
local scrim = require("scrim")
local support = require("support")
local clip, expect, fails = scrim.clip, scrim.expect, support.fails

-- Plays a script to its end, and gives what it noted, each word with its tick.
local function diary(script, options)
  local words = {}
  local stage = scrim.open(function(stage)
    script(stage, function(word)
      words[#words + 1] = ("%s@%d"):format(word, stage:time() * 60 + 0.5)
    end)
  end, options)
  stage:skip()
  return table.concat(words, " "), stage
end

local function event(at, name, data)
  return clip.event({ at = at, name = name, data = data })
end

scrim.test("a wait ends on the nearest tick, and with no time on the next", function()
  expect((diary(function(stage, note)
    for _, seconds in ipairs({ 0, 0.008, 0.009, 1 }) do
      stage:wait(seconds)
      note("w")
    end
    stage:wait()
    note("next")
    coroutine.yield()
    note("yield")
  end))).equal("w@0 w@0 w@1 w@61 next@62 yield@63")
end)

scrim.test("a spawned task starts at once, and tasks take turns in the order of their starting", function()
  local words, stage = diary(function(stage, note)
    for _, name in ipairs({ "a", "b" }) do
      stage:spawn(function(seconds)
        note(name)
        stage:wait(seconds)
        stage:wait(2 - seconds)
        note(name)
      end, name == "a" and 1.5 or 0.5)
    end
    note("main")
  end)
  expect(words).equal("a@0 b@0 main@0 a@120 b@120")
  expect(stage:duration()).equal(2)
end)

scrim.test("wait_until asks once a tick, after events and other tasks, and gives the answer", function()
  local asked = 0
  expect((diary(function(stage, note)
    local word
    stage:spawn(function()
      stage:wait(0.5)
      word = "timed"
    end)
    note(stage:wait_until(function()
      asked = asked + 1
      return word
    end))
    stage:on("go", function()
      word = "heard"
    end)
    stage:play(scrim.timeline({ event(0, "go") }))
    note(stage:wait_until(function()
      return word == "heard" and word
    end))
  end))).equal("timed@30 heard@30")
  expect(asked).equal(31)
end)

scrim.test("events fire before waits end, even for a listener added after the play", function()
  expect((diary(function(stage, note)
    local playback = stage:play(scrim.timeline({ event(1, "bell", "last"), event(0, "bell", "first") }))
    stage:on("bell", note)
    stage:wait(1)
    note("woke")
    playback:wait()
    stage:play(scrim.timeline({ event(0, "bell", "instant") })):wait()
    note("end")
  end))).equal("first@0 last@60 woke@60 instant@60 end@60")
end)

scrim.test("a listener can wait, and each gets its own copy of the data", function()
  local words, stage = diary(function(stage, note)
    stage:on("door", function(data)
      data.list[1] = "changed"
      stage:wait(1)
      note(data.who)
    end)
    stage:on("door", function(data)
      note(data.list[1] .. data.at.y)
    end)
    stage:play(scrim.timeline({
      event(1, "door", { who = stage:node("mira"), list = { "a" }, at = scrim.vec3(0, 2, 0) }),
    }))
  end)
  expect(words).equal("a2@60 mira@120")
  expect(stage:events()).equal({
    { time = 1, name = "door", data = { who = "mira", list = { "a" }, at = { 0, 2, 0 } } },
  })
  expect(support.at(stage, 0.5):events()).equal({})
end)

scrim.test("a loop fires its events each time round, and ends with the script", function()
  local words, stage = diary(function(stage, note)
    stage:on("tick", function()
      note("t")
    end)
    stage:play(scrim.timeline({ duration = 1, event(0.5, "tick") }), { loop = true })
    stage:wait(3)
  end)
  expect(words).equal("t@30 t@90 t@150")
  expect(stage:duration()).equal(3)
end)

scrim.test("stopping a playback ends the waits on it, and fires no more of it", function()
  expect((diary(function(stage, note)
    stage:on("late", note)
    local playback = stage:play(scrim.timeline({ event(2, "late", "late") }))
    stage:spawn(function()
      stage:wait(1)
      note(tostring(playback:is_playing()))
      playback:stop()
    end)
    playback:wait()
    note(tostring(playback:is_playing()))
    stage:wait(2)
  end))).equal("true@60 false@60")
end)

scrim.test("a wait can be inside pcall, but not inside the author's own coroutine", function()
  expect((diary(function(stage, note)
    note(tostring(pcall(stage.wait, stage, 1)))
    note(select(2, pcall(coroutine.wrap(stage.wait), stage, 1)):match("stage:spawn"))
  end))).equal("true@60 stage:spawn@60")
end)

scrim.test("a test's own coroutine can move the playhead", function()
  local stage = scrim.open(function(stage)
    stage:wait(1)
    stage:node("late")
  end)
  coroutine.wrap(stage.seek)(stage, 2)
  expect(stage:find("late").name).equal("late")
end)

scrim.test("an error is raised by each call that reaches it, and the ticks before it stay good", function()
  local runs = 0
  local stage = scrim.open(function(stage)
    stage:node("early")
    stage:wait(1)
    stage:node("late")
    runs = runs + 1
    error("broken")
  end)
  local line = debug.getinfo(1, "l").currentline - 2
  for _, reach in ipairs({ stage.skip, stage.duration, function() stage:seek(5) end }) do
    local _, message = pcall(reach, stage)
    expect(message:match("[^/]*$")).equal(("director_test.lua:%d: broken"):format(line))
  end
  expect({
    runs, stage:time(), stage:find("late") == nil, stage:find("early").name,
  }).equal({ 1, 59 / 60, true, "early" })
end)

scrim.test("an endless cutscene names the wait that keeps it going", function()
  fails(function() scrim.open(function(s) s:spawn(function() s:wait(4000) end) end):duration() end, "after an hour")
end)

scrim.test("mistakes in directing are named", function()
  local stage = scrim.open(function() end)
  fails(function() stage:wait(1) end, "only its script")
  fails(function() stage:node("a") end, "only its script")
  fails(function() stage:on("a", print) end, "only its script")
  fails(function() scrim.open(function(s) s:seek(1) end) end, "cannot move the playhead")
  fails(function() scrim.open(function(s) s:render() end) end, "cannot draw")
  fails(function() scrim.open(function(s) s:stats() end) end, "cannot read stats")
  fails(function() scrim.open(function(s) s.wait(1) end) end, "colon")
  fails(function() scrim.open(function(s) s:wiat(1) end) end, 'did you mean "wait"')
  fails(function() scrim.open(function(s) s:wait(-1) end) end, "from 0 to", "-1")
  fails(function() scrim.open(function(s) s:wait(0 / 0) end) end, "from 0 to")
  fails(function() scrim.open(function(s) s:wait_until(true) end) end, "must be a function")
  fails(function() scrim.open(function(s) s:spawn(function() error("inner") end) end) end, "inner")
  fails(function() scrim.open(function(s) s:play(scrim.timeline({}), { loop = true }) end) end, "no length")
end)
