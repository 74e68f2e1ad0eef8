-- Timelines within timelines.
local scrim = require("scrim")
local support = require("support")
local S = require("sequence_support")
local clip, keys, expect, fails, follows = scrim.clip, scrim.keys, scrim.expect, support.fails, support.follows
local put, slide, nest, event, directed = S.put, S.slide, S.nest, S.event, S.directed

scrim.test("speed and offset compose through every level, and give the length", function()
  local stage = directed({ nest({ nest({ slide(8) }, { at = 1, speed = 4, offset = 2 }) }, { at = 1, speed = 0.25 }) })
  follows(stage, S.x, { { 4.9, -1 }, { 5, 2 }, { 5 + 1 / 60, 2 + 1 / 60 }, { 8, 5 }, { 20, 8 } })
  expect(stage:duration()).equal(11)
end)

scrim.test("a slow timeline moves on every tick", function()
  follows(directed({ nest({ slide(1) }, { speed = 0.1 }) }), S.x, { { 1 / 60, 1 / 600 }, { 7 / 60, 7 / 600 } })
end)

scrim.test("a keyed speed is summed, and a speed of 0 holds one moment", function()
  local ramp = directed({ nest({ slide(10), event(2, "two") }, { speed = keys({ { 0, 0 }, { 4, 4 } }) }) })
  follows(ramp, S.x, { { 1, 0.5 }, { 3, 4.5 }, { 4.25, 9 } })
  expect({ ramp:duration(), S.fired(ramp, 9) }).equal({ 4.5, "two@120" })
  local still = directed({ nest({ slide(10), event(4, "never") }, { speed = 0, offset = 3 }) })
  follows(still, S.x, { { 0, 3 }, { 50, 3 } })
  expect({ still:duration(), S.fired(still, 50) }).equal({ 0, "" })
end)

scrim.test("a duration undoes all within it, and hold keeps its last state", function()
  local function cut(hold)
    local clips = { slide(9, { duration = 2 }), put(7, { at = 2 }) }
    return directed({ nest(clips, { duration = 1, speed = 2, hold = hold }) })
  end
  follows(cut(false), S.x, { { 0.5, 1 }, { 1, -1 }, { 5, -1 } })
  follows(cut(true), S.x, { { 0.5, 1 }, { 5, 7 } })
  local held = directed({ nest({ slide(9, { duration = 2 }), put(7, { at = 3 }) }, { duration = 2, hold = true }) })
  follows(held, S.x, { { 5, 2 } })
  expect(held:duration()).equal(2)
end)

scrim.test("a blend fades the timeline as one, so a covered clip never shows", function()
  local clips = { put(100, {}), put(3, { at = 1 }) }
  follows(directed({ nest(clips, { duration = 6, blend = { 0, 2 } }) }), S.x, { { 4, 3 }, { 4.5, 2 }, { 6, -1 } })
  follows(directed({ nest(clips, { offset = 1, blend = 4 }) }), S.x, { { 0, -1 }, { 1, 0 }, { 4, 3 } })
  local crossing = { put(11, {}), put(3, { blend = 4 }) }
  follows(directed({ nest(crossing, { blend = 4 }) }), S.x, { { 2, -1 + (7 + 1) / 2 } })
  local stopped = directed(clips, function(stage, playback)
    stage:wait(2)
    playback:stop({ blend = 2 })
  end)
  follows(stopped, S.x, { { 3, 1 } })
end)

scrim.test("so it is with animations", function()
  local stage = directed({ nest({
    clip.animate({ target = "mira", animation = "sideways", offset = 2 }),
    clip.animate({ target = "mira", animation = "forward", offset = 2 }),
  }, { blend = 2 }) })
  follows(stage, function() return stage:find("mira"):bone("hips"):position() end, { { 1, { 0, 1, 1 } } })
end)

scrim.test("a loop starts afresh each time round, with no drift", function()
  local stage = directed({ nest({ slide(1), put(50, { at = 0.9 }) }, { loop = true, speed = 0.7, duration = 1000 }) })
  follows(stage, S.x, { { 1, 0.7 }, { 1.35, 50 }, { 2, 0.4 }, { 999, 0.3 }, { 1000, -1 } })
  expect(#support.at(stage, 999):active("set")).equal(1)
end)

scrim.test("a loop with no duration goes on as a looped animation does", function()
  local stage = directed({ nest({ slide(1) }, { loop = true, offset = 1000.25 }) })
  expect(stage:duration()).equal(0)
  follows(stage, S.x, { { 0, 0.25 }, { 30.5, 0.75 } })
end)

scrim.test("an animation gives its length to each timeline around it", function()
  local once = clip.animate({ target = "mira", animation = "forward" })
  expect(directed({ nest({ nest({ once }, { at = 1, speed = 2 }) }, { speed = 0.5 }) }):duration()).equal(4)
  follows(directed({ nest({ once }, { loop = true, offset = 3, speed = 2 }) }), S.hips, { { 0, 1 }, { 1.25, 1.5 } })
end)

scrim.test("root motion loses nothing where clips and rounds end between two ticks", function()
  for _, speed in ipairs({ 0.7, 7.3, 21 }) do
    local legs = { S.walk({ duration = 0.5, root_motion = true }), S.walk({ at = 0.5, root_motion = true }) }
    legs.duration = 1.3
    local stage = directed({ nest({ nest(legs, { loop = true, duration = 10 }) }, { speed = speed }) })
    follows(stage, S.hips, { { 20, 10, 1e-4 } })
  end
end)

scrim.test("an offset passes over events, but not over a move or a hand-over", function()
  local stage = directed({ nest({
    event(0.5, "early"),
    clip.set({ duration = 1, target = "absent", scale = 2 }),
    clip.move({ duration = 1, target = "box", path = { { 0, 0, 0 }, { 5, 0, 0 } } }),
    clip.attach({ at = 1, duration = 0.1, target = "box", parent = "mira" }),
    event(2, "on"),
  }, { at = 1, offset = 2 }) })
  expect({ S.fired(stage, 1), S.x(stage), stage:find("box"):get("parent") }).equal({ "on@60", 5, "mira" })
end)

scrim.test("a move that a duration cuts short stays where it got to", function()
  local move = clip.move({ duration = 4, target = "box", path = { { 0, 0, 0 }, { 4, 0, 0 } } })
  follows(directed({ nest({ move }, { duration = 1, speed = 2, blend = { 0, 0.5 } }) }), S.x,
    { { 0.75, 1.5 }, { 9, 2 } })
end)

scrim.test("events fire at both ends of each round, and once where a timeline is split", function()
  local ends = { event(0, "in"), event(1, "out") }
  expect(S.fired(directed({ nest(ends, { loop = true, duration = 2 }) }), 9)).equal("in@0 out@60 in@60 out@120")
  local three = { event(0, "a"), event(1, "b"), event(2, "c") }
  expect(S.fired(directed({ nest(three, { duration = 1 }), nest(three, { at = 1, offset = 1, duration = 1 }) }), 9))
    .equal("a@0 b@60 c@120")
end)

scrim.test("markers within can be sought, and the clip is listed among those that apply", function()
  local stage = directed({ nest({ clip.marker({ at = 3, name = "door" }) }, { at = 1, speed = 2, duration = 2 }) })
  stage:seek("door")
  local active = stage:active("timeline")
  expect({ stage:time(), #active, active[1].speed, active[1].start }).equal({ 2.5, 1, 2, 1 })
  expect(#support.at(stage, 3):active("timeline")).equal(0)
end)

scrim.test("a clip within ties by the place of its timeline in the list", function()
  follows(directed({ put(1, { at = 1 }), nest({ put(2, { at = 2 }) }, { speed = 2 }) }), S.x, { { 1, 2 } })
  follows(directed({ nest({ put(2, { at = 2 }) }, { speed = 2 }), put(1, { at = 1 }) }), S.x, { { 1, 1 } })
end)

-- A random timeline, and the { tick, name } of its events in order, found by unrolling it.
local function random_events(random, depth, prefix)
  local length = random(20, 90)
  local clips, events = { duration = length / 60 }, {}
  for index = 1, random(2, 5) do
    local at, name = random(0, length - 1), prefix .. index
    if depth == 0 or random(1, 2) == 1 then
      clips[index], events[#events + 1] = event(at / 60, name), { at, name }
    else
      local inner, inner_events, inner_length = random_events(random, depth - 1, name .. ".")
      -- These speeds keep events of two timelines from falling on the very same moment, or on a half tick.
      local speed, offset = ({ 0.37, 1.13, 2.71, 23.9 })[random(1, 4)] + random(1, 999) * 1e-5, random(0, 100)
      local duration, loop = random(1, length - at), random(1, 2) == 1
      clips[index] = clip.timeline({
        at = at / 60, timeline = inner, speed = speed, offset = offset / 60, loop = loop, duration = duration / 60,
      })
      for round = 0, loop and (offset + duration * speed) / inner_length or 0 do
        for _, inner_event in ipairs(inner_events) do
          local age = (round * inner_length + inner_event[1] - offset) / speed
          events[#events + 1] = age >= 0 and age < duration and { at + age, inner_event[2] } or nil
        end
      end
    end
  end
  for index, entry in ipairs(events) do
    entry[3] = index
  end
  table.sort(events, function(a, b) return a[1] < b[1] or (a[1] == b[1] and a[3] < b[3]) end)
  return scrim.timeline(clips), events, length
end

scrim.test("nested events fire in order on their nearest ticks, as unrolling the timelines gives", function()
  local total = 0
  for seed = 1, 150 do
    local timeline, events = random_events(support.random(seed), 2, "")
    local wanted = {}
    for index, entry in ipairs(events) do
      wanted[index] = ("%s@%d"):format(entry[2], math.floor(entry[1] + 0.5))
    end
    total = total + #wanted
    local stage = scrim.open(function(stage) stage:play(timeline) end)
    expect({ [seed] = S.fired(stage, 3) }).equal({ [seed] = table.concat(wanted, " ") })
  end
  expect(total).at_least(2000)
end)

scrim.test("a file is found from the file that names it, and may not hold itself", function()
  local header = 'local scrim = require("scrim")\nreturn scrim.timeline({\n'
  local function holding(name, inner)
    return support.write(name, ('%sscrim.clip.timeline({ timeline = "%s", speed = 2 }),\n})'):format(header, inner))
  end
  support.write("parts/knock.lua", header .. 'scrim.clip.event({ at = 4, name = "knock" }) })')
  holding("parts/door.lua", "knock.lua")
  local house = holding("house.lua", "parts/door.lua")
  local ring = holding("ring.lua", "parts/back.lua")
  holding("parts/back.lua", "../ring.lua")
  for _ = 1, 2 do
    local _, message = pcall(clip.timeline, { timeline = ring })
    assert(message:find("^[^ ]*back.lua:3: .*cannot hold itself: .*ring.lua holds .*back.lua holds .*ring.lua$"),
      message)
  end
  local stage = scrim.open(function(stage) stage:play(house) end)
  collectgarbage()
  expect({ stage:active()[1].timeline, S.fired(stage, 2) }).equal({ "parts/door.lua", "knock@60" })
end)

scrim.test("mistakes in nesting are named, and its limits refused at once", function()
  local function tower(levels, width)
    local timeline = scrim.timeline({ event(0, "top") })
    for _ = 1, levels do
      local one = clip.timeline({ timeline = timeline })
      timeline = scrim.timeline({ one, width == 2 and one or nil })
    end
    return timeline
  end
  expect(S.fired(scrim.open(function(stage) stage:play(tower(32)) end), 0)).equal("top@0")
  assert(select(2, pcall(tower, 33)):find("nested at most 32 deep"))
  assert(select(2, pcall(tower, 30, 2)):find("at most 1000000 clips"))
  local empty = scrim.timeline({})
  fails(function() clip.timeline({}) end, "timeline clip: timeline must be a scrim.timeline")
  fails(function() clip.timeline({ timeline = { put(1, {}) } }) end, "must be a scrim.timeline")
  fails(function() clip.timeline({ timeline = "absent.lua" }) end, "absent.lua")
  fails(function() clip.timeline({ timeline = empty, speed = -1 }) end, "speed", "from 0 to 100")
  fails(function() clip.timeline({ timeline = empty, sped = 1 }) end, 'did you mean "speed"')
  fails(function() directed({ clip.timeline({ timeline = empty, loop = true }) }) end, "no length cannot loop")
  local blur = nest({ nest({ event(1 / 60, "tick") }, { loop = true, speed = 100 }) }, { speed = 100 })
  assert(select(2, pcall(directed, { blur })):find("over 1000 times in one tick"))
end)
