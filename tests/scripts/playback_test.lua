-- Pausing, jumping and stopping a playback.
local scrim = require("scrim")
local support = require("support")
local S = require("sequence_support")
local clip, keys, expect, fails, follows = scrim.clip, scrim.keys, scrim.expect, support.fails, support.follows
local put, slide, nest, event, directed, walk = S.put, S.slide, S.nest, S.event, S.directed, S.walk

-- A director that jumps once.
local function jumping(after, moment)
  return function(stage, playback)
    stage:wait(after)
    playback:jump(moment)
  end
end

scrim.test("a pause holds clips, travel and events, and puts off the end", function()
  local ended
  local clips = { nest({ slide(4) }), walk({ root_motion = true }), event(2, "two") }
  local stage = directed(clips, function(stage, playback)
    stage:wait(1)
    playback:pause()
    playback:pause()
    stage:spawn(function()
      stage:wait(3)
      playback:resume()
    end)
    playback:wait()
    ended = stage:time()
  end)
  local cases = { { 1, 1 }, { 2.5, 1 }, { 4, 1 }, { 5, 2 } }
  follows(stage, S.x, cases)
  follows(stage, S.hips, cases)
  expect({ stage:duration(), ended, S.fired(stage, 9) }).equal({ 7, 7, "two@300" })
end)

scrim.test("a playback that is left paused does not keep the cutscene from ending", function()
  local stage = directed({ slide(4) }, function(stage, playback)
    stage:wait(1)
    playback:pause()
  end)
  expect({ stage:duration(), S.x(support.at(stage, 9)), #stage:active() }).equal({ 1, 1, 1 })
end)

scrim.test("a jump on fires no event that it passes, and those where it lands", function()
  local heard = {}
  local stage = directed({
    event(2, "passed"), clip.marker({ at = 2, name = "gone" }), nest({ event(2, "inner") }, { at = 1 }),
    clip.marker({ at = 5, name = "there" }), event("there", "landed"), event(6, "later"),
  }, function(stage, playback)
    stage:on("landed", function() heard[#heard + 1] = stage:time() end)
    jumping(1, "there")(stage, playback)
  end)
  expect({ S.fired(stage, 9), heard, stage:duration() }).equal({ "landed@60 later@120", { 1 }, 2 })
  expect(support.at(stage, "there"):time()).equal(1)
  fails(function() stage:seek("gone") end, "reaches no marker")
end)

scrim.test("a jump back undoes later clips, and plays them and their events again", function()
  local stage = directed({ slide(9, { duration = 2 }), put(20, { at = 3 }), event(0.5, "a"), event(3.5, "b") },
    jumping(4, 1))
  follows(stage, S.x, { { 3.9, 20 }, { 4, 1 }, { 4.5, 1.5 }, { 5.5, -1 }, { 6, 20 } })
  expect({ S.fired(stage, 9), stage:duration() }).equal({ "a@30 b@210 b@390", 6.5 })
  expect(#support.at(stage, 4):active()).equal(1)
end)

scrim.test("a jump on leaves the script's own set over the clips that began before it", function()
  local stage = directed({ slide(9) }, function(stage, playback)
    stage:find("box"):set({ position = { 30, 0, 0 } })
    playback:jump(4)
  end)
  expect(S.x(stage)).equal(30)
end)

scrim.test("a paused playback jumps and stays paused", function()
  local stage = directed({ slide(9) }, function(stage, playback)
    playback:pause()
    for _, moment in ipairs({ 6, 2 }) do
      jumping(1, moment)(stage, playback)
    end
    stage:wait(1)
    playback:resume()
  end)
  follows(stage, S.x, { { 0.5, 0 }, { 1, 6 }, { 1.5, 6 }, { 2.5, 2 }, { 4, 3 } })
end)

scrim.test("a jump finds a nested marker, wraps round a loop, and may go past the end", function()
  local inner = { slide(9), clip.marker({ at = 5, name = "in" }) }
  follows(directed({ nest(inner, { at = 1, offset = 1, speed = 2 }) }, jumping(0, "in")), S.x, { { 0, 5 } })
  local looped = directed({ slide(2), event(0, "top") }, function(stage, playback)
    jumping(1, 2000.5)(stage, playback)
    jumping(1, 2)(stage, playback)
  end, { loop = true })
  follows(looped, S.x, { { 1, 0.5 }, { 2, 0 } })
  expect(S.fired(looped, 2)).equal("top@0 top@120")
  local past = directed({ walk(), event(1, "last") }, jumping(0, 5.5))
  expect({ S.hips(past), past:duration(), S.fired(past, 3) }).equal({ 1.5, 0, "" })
end)

scrim.test("a playback that has ended plays again after a jump back", function()
  local stage = directed({ slide(2) }, function(stage, playback)
    playback:wait()
    jumping(1, 0.5)(stage, playback)
    playback:wait()
  end)
  follows(stage, S.x, { { 2.5, 2 }, { 3.5, 1 } })
  expect(stage:duration()).equal(4.5)
end)

-- She is placed, takes the box in slow motion, walks off with it, puts it down and is moved aside.
local ERRAND = {
  clip.set({ target = "mira", position = { 0, 0, 0 } }),
  put(-0.4, {}),
  clip.reach({ duration = 2, blend = 0.5, target = "mira/right_hand", point = { -0.4, 1.2, 0.3 } }),
  clip.attach({ at = 1, target = "box", parent = "mira/right_hand" }),
  clip.set({ at = 1.5, duration = 2, target = "stage", time_scale = keys({ { 0, 1 }, { 1, 0.2 } }) }),
  nest({ walk({ duration = 2, root_motion = true }) }, { at = 2, speed = 0.8 }),
  clip.set({ at = 3, target = "mira", rotation = { 0, 60, 0 } }),
  clip.attach({ at = 5, target = "box", parent = "stage" }),
  clip.move({ at = 5.5, duration = 2, target = "mira", path = { { 3, 0, 0 } } }),
  walk({ at = 6, root_motion = true }),
}

scrim.test("a jump either way lands on what watching shows, and goes on as watching does", function()
  local watched = directed(ERRAND)
  for _, from in ipairs({ 0, 2.25, 9 }) do
    for _, to in ipairs({ 1.25, 2.75, 4, 5.25, 6.5, 8.5 }) do
      local jumped = directed(ERRAND, jumping(from, to))
      for _, later in ipairs({ 0, 1 }) do
        watched:seek(to + later)
        for _, read in ipairs({ S.place("box"), S.place("mira"), S.hips }) do
          follows(jumped, read, { { from + later, read(watched), 1e-4 } })
        end
      end
    end
  end
end)

scrim.test("travel, a move and a hand-over stay through a jump back and a stop", function()
  follows(directed({ walk({ root_motion = true }) }, jumping(3, 0.5)), S.place("mira"),
    { { 3, { 0, 0, 3 } }, { 4, { 0, 0, 4 } } })
  local clips = {
    clip.move({ at = 1, duration = 4, target = "box", path = { { 0, 0, 0 }, { 4, 0, 0 } } }),
    clip.attach({ at = 2, target = "mira", parent = "box" }),
  }
  local back = directed(clips, jumping(3, 0))
  follows(back, S.x, { { 3, 2 }, { 3.9, 2 }, { 4.5, 0.5 } })
  expect(support.at(back, 3.5):find("mira"):get("parent")).equal("box")
  follows(directed({ nest(clips, { speed = 2 }) }, function(stage, playback)
    stage:wait(2)
    playback:stop({ blend = 1 })
  end), S.x, { { 2, 3 }, { 9, 3 } })
end)

scrim.test("a move that a round cuts short stays there, even if a jump passes that moment", function()
  local move = clip.move({ at = 0.5, duration = 4, target = "box", path = { { 0, 0, 0 }, { 4, 0, 0 } } })
  follows(directed({ nest({ move, duration = 2 }, { loop = true }) }, jumping(0, 2.25)), S.x, { { 0, 1.5 } })
end)

scrim.test("a move that goes nowhere leaves the heading of the one before, whatever starts later", function()
  local stage = directed({
    clip.move({ duration = 1, target = "mira", path = { { 1, 0, 0 } }, face = true }),
    clip.move({ at = 1, duration = 1, target = "mira", path = { { 1, 0, 0 } }, face = true }),
    walk({ at = 3 }),
  })
  follows(stage, function() return stage:find("mira"):rotation() * scrim.vec3(0, 0, 1) end, { { 4, { 1, 0, 0 } } })
end)

scrim.test("a tear happens though a jump or an offset passes it, and stays through a jump back", function()
  local tear = clip.param_edit({ at = 1, duration = 0.1, target = "flag", tear = { row = 4 } })
  local function torn(clips, direct)
    local stage = scrim.open(function(stage)
      stage:cloth("flag", { strands = support.sheet(1, 9, 0.05) })
      direct(stage, stage:play(scrim.timeline(clips)))
    end)
    return function(seconds) return support.at(stage, seconds):find("flag"):measure().torn end
  end
  local on = torn({ tear }, jumping(0.5, 3))
  expect({ on(0.4), on(0.5) }).equal({ 0, 1 })
  expect(torn({ tear }, jumping(2, 0))(2.5)).equal(1)
  expect(torn({ nest({ tear }, { at = 0.5, offset = 2 }) }, jumping(0, 0))(0.5)).equal(1)
  expect(torn({ nest({ tear, duration = 2 }, { loop = true }) }, jumping(0.5, 2.5))(0.5)).equal(1)
end)

scrim.test("a jump that snaps an object is a teleport, which carries its cloth along", function()
  local stage = scrim.open(function(stage)
    stage:node("box")
    stage:cloth("flag", { parent = "box", strands = support.sheet(1, 9, 0.05) })
    local playback = stage:play(scrim.timeline({ put(0, {}), put(5, { at = 9 }) }))
    jumping(1, 10)(stage, playback)
    jumping(1, 0)(stage, playback)
  end)
  follows(stage, function() return stage:find("flag"):point(1, 9) end,
    { { 1, { 5, -0.4, 0 }, 2e-3 }, { 1.2, { 5, -0.4, 0 }, 2e-3 }, { 2.2, { 0, -0.4, 0 }, 2e-3 } })
end)

scrim.test("a clip that a jump passes may name what a silent event would have made", function()
  local stage = directed({ event(1, "make"), put(1, { at = 2, duration = 1, target = "made" }), put(4, { at = 4 }) },
    jumping(0, 4))
  expect(S.x(stage)).equal(4)
end)

scrim.test("stop releases the clips of nested timelines that have long ended, and starts no more", function()
  local stage = directed({ nest({ nest({ put(3, {}) }) }), nest({ event(1, "beat") }, { loop = true }) },
    function(stage, playback)
      stage:wait(2.5)
      playback:stop()
      playback:resume()
    end)
  follows(stage, S.x, { { 2, 3 }, { 2.5, -1 } })
  expect({ S.fired(stage, 9), #stage:active() }).equal({ "beat@60 beat@120", 0 })
end)

scrim.test("mistakes with a playback are named", function()
  local clips, kept = { clip.marker({ at = 1, name = "door" }) }, nil
  fails(function() directed(clips, function(_, p) p:jump("dor") end) end, "jump: ", 'did you mean "door"')
  fails(function() directed(clips, function(_, p) p:jump(-1) end) end, "from 0 to 86400")
  fails(function() directed(clips, function(_, p) p:jump(0 / 0) end) end, "from 0 to 86400")
  fails(function() directed(clips, function(_, p) p:jump() end) end, "seconds or a marker's name")
  fails(function() directed(clips, function(_, p) p:stop() p:jump(0) end) end, "has been stopped")
  directed(clips, function(_, playback) kept = playback end)
  fails(function() kept:pause() end, "only its script")
  fails(function() kept:jump(0) end, "only its script")
  local _, message = pcall(directed, { nest({ put(1, { duration = 1 }) }, { loop = true }) }, jumping(0, 86400))
  assert(message:find("at most 10000 rounds"), message)
end)
