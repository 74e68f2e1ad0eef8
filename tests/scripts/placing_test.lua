-- Moving along paths, and handing over.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect, fails, follows = scrim.clip, scrim.keys, scrim.expect, support.fails, support.follows

local LINE = { { 0, 0, 0 }, { 1, 0, 0 }, { 4, 0, 0 } }

local function playing(clips, options)
  local tray = { position = { 0, 1, 0 }, rotation = { 0, 90, 0 }, scale = 2 }
  return support.playing({ it = { position = { 0, 0, 3 } }, tray = tray }, clips, options)
end

local function position(stage)
  return stage:find("it"):position()
end

local function rotation(stage)
  return stage:find("it"):rotation()
end

scrim.test("a move goes at an even speed, and its travel stays until something later places it", function()
  local stage = playing({
    clip.move({ at = 1, duration = 2, target = "it", path = LINE }),
    clip.set({ at = 4, duration = 1, target = "it", position = { 9, 9, 9 } }),
    clip.move({ at = 6, duration = 2, target = "it", path = { { 4, 8, 0 } }, ease = "in_quad" }),
    clip.move({ at = 9, duration = 0, target = "it", path = { "it", { "tray", { 0, 0, 1 } } } }),
  })
  follows(stage, position, {
    { 0.5, { 0, 0, 3 } },
    { 1.25, { 0.5, 0, 0 } },
    { 2.5, { 3, 0, 0 } },
    { 3.5, { 4, 0, 0 } },
    { 4.5, { 9, 9, 9 } },
    { 5.5, { 4, 0, 0 } },
    { 7, { 4, 2, 0 } },
    { 20, { 2, 1, 0 } },
  })
  expect({ #support.at(stage, 2):active("move"), #support.at(stage, 3):active("move") }).equal({ 1, 0 })
  expect(stage:duration()).equal(9)
end)

scrim.test("face turns it along the path, an actor stays upright, and a blend eases both in", function()
  local slope = { { 0, 0, 0 }, { 1, 1, 0 } }
  local stage = scrim.open(function(stage)
    stage:node("it", { position = { 0, 0, 2 } })
    stage:node("plain")
    stage:actor("mira", { model = puppet.path })
    stage:play(scrim.timeline({
      clip.move({ duration = 2, target = "it", path = slope, face = true, blend = 1 }),
      clip.move({ duration = 2, target = "plain", path = slope }),
      clip.move({ duration = 2, target = "mira", path = slope, face = true }),
    }))
  end)
  follows(stage, position, { { 0, { 0, 0, 2 } }, { 0.5, { 0.125, 0.125, 1 } }, { 1.75, { 0.875, 0.875, 0 } } })
  follows(stage, rotation, { { 0, scrim.quat(0, 0, 0, 1) }, { 5, scrim.quat({ -45, 90, 0 }) } })
  expect(stage:find("mira"):rotation()).near(scrim.quat({ 0, 90, 0 }), 1e-6)
  expect(stage:find("plain"):rotation()).near(scrim.quat(0, 0, 0, 1), 0)
end)

scrim.test("a path is laid in the world, and then rides on its target's parent", function()
  local stage = playing({
    clip.attach({ target = "it", parent = "tray" }),
    clip.move({ duration = 2, target = "it", path = LINE }),
    clip.set({ at = 1.5, target = "tray", position = { 0, 6, 0 } }),
  })
  follows(stage, position, { { 1, { 2, 0, 0 } }, { 2, { 4, 5, 0 } } })
end)

scrim.test("a stopped move stays where it had got to, and a looped one starts again", function()
  local stage = scrim.open(function(stage)
    stage:node("it")
    local walk = scrim.timeline({ duration = 3, clip.move({ at = 1, duration = 1, target = "it", path = LINE }) })
    local playback = stage:play(walk, { loop = true })
    stage:wait(301.5)
    playback:stop({ blend = 1 })
  end)
  follows(stage, position, { { 3.5, { 4, 0, 0 } }, { 4.25, { 1, 0, 0 } }, { 300, { 4, 0, 0 } }, { 310, { 2, 0, 0 } } })
end)

scrim.test("a later move without face leaves the heading of an earlier one", function()
  local stage = playing({
    clip.move({ duration = 1, target = "it", path = LINE, face = true }),
    clip.move({ at = 2, duration = 1, target = "it", path = { { 4, 0, 1 } } }),
    clip.move({ at = 4, duration = 1, target = "it", path = { { 4, 0, 2 } } }),
    clip.set({ at = 6, target = "it", visible = false }),
  })
  follows(stage, rotation, { { 2.5, scrim.quat({ 0, 90, 0 }) }, { 7, scrim.quat({ 0, 90, 0 }) } })
end)

scrim.test("an attach keeps its place and size in the world, and the hand-over stays", function()
  local stage = playing({
    clip.attach({ at = 1, duration = 0.5, target = "it", parent = "tray" }),
    clip.set({ at = 0, target = "tray", position = keys({ { 0, { 0, 1, 0 } }, { 4, { 4, 1, 0 } } }) }),
    clip.attach({ at = 3, target = "it", parent = "stage" }),
  })
  follows(stage, position, { { 0.5, { 0, 0, 3 } }, { 1, { 0, 0, 3 } }, { 2, { 1, 0, 3 } }, { 4, { 2, 0, 3 } } })
  follows(stage, rotation, { { 2, scrim.quat(0, 0, 0, 1) }, { 4, scrim.quat(0, 0, 0, 1) } })
  local it = support.at(stage, 2):find("it")
  expect(it:get("parent")).equal("tray")
  expect(it:get("scale")).near({ 0.5, 0.5, 0.5 }, 1e-6)
end)

scrim.test("a given position or rotation replaces that part alone, over its blend", function()
  local turning = keys({ { 0, { 0, 0, 0 } }, { 1, { 0, 30, 0 } } })
  local stage = playing({
    clip.attach({ at = 1, blend = 1, target = "it", parent = "tray", position = { 0, 0, 1 } }),
    clip.attach({ at = 3, target = "it", parent = "tray", rotation = turning }),
  })
  follows(stage, position, { { 1, { 0, 0, 3 } }, { 1.5, { 1, 0.5, 1.5 } }, { 2, { 2, 1, 0 } }, { 4, { 2, 1, 0 } } })
  follows(stage, rotation, { { 2, scrim.quat(0, 0, 0, 1) }, { 4, scrim.quat({ 0, 120, 0 }) } })
end)

scrim.test("an attach comes after all else on its tick, and may wait for what it names", function()
  local stage = scrim.open(function(stage)
    local it = stage:node("it", { position = { 5000, 0, 3 } })
    stage:play(scrim.timeline({
      clip.attach({ target = "it", parent = "mira/left_hand" }),
      clip.move({ duration = 1, target = "mira", path = { { 5000, 0, 1 }, { 5000, 0, 2 } } }),
    }))
    stage:actor("mira", { model = puppet.path })
    expect(it:position()).near({ 5000, 0, 3 }, 1e-5)
    stage:play(scrim.timeline({ clip.animate({ target = "mira", animation = "raise", offset = 1 }) }))
    stage:wait(2)
    stage:find("mira"):remove()
  end)
  follows(stage, position, { { 0, { 5000, 0, 3 } }, { 1, { 5000, 0, 4 } } })
  expect(support.at(stage, 2):find("it")).equal(nil)
end)

scrim.test("a move overrules root motion, which goes on from its end and across a hand-over", function()
  local stage = scrim.open(function(stage)
    stage:actor("it", { model = puppet.path })
    stage:node("raft", { position = { 1, 0, 0 }, rotation = { 0, 90, 0 }, scale = 2 })
    stage:play(scrim.timeline({
      clip.animate({ target = "it", animation = "forward", loop = true, root_motion = true }),
      clip.move({ at = 1, duration = 1, target = "it", path = { { 4, 0, 1 } }, face = true }),
      clip.attach({ at = 3, target = "it", parent = "raft" }),
    }))
  end)
  follows(stage, position, {
    { 1, { 0, 0, 1 }, 1e-3 },
    { 1.5, { 2, 0, 1 }, 1e-3 },
    { 2.5, { 4.5, 0, 1 }, 1e-3 },
    { 3, { 5, 0, 1 }, 1e-3 },
    { 4, { 6, 0, 1 }, 1e-3 },
  })
end)

scrim.test("any mix of acting clips seeks to the state that it played through", function()
  local random = support.random(5)
  local function pick(list) return list[random(1, #list)] end
  local actors, things = { "mira", "ren" }, { "cup", "hat" }
  local hands = { "mira/left_hand", "mira/right_hand", "ren/right_hand", "ren/left_foot" }
  local function point()
    return pick({ pick(hands), pick(things), pick(actors) .. "/head", { random(-2, 2), 1, random(-2, 2) } })
  end
  local makers = {
    function() return "move", { target = pick({ "mira", "ren", "cup" }), path = { point(), point() }, face = true } end,
    function() return "attach", { target = pick(things), parent = pick({ "stage", pick(hands) }) } end,
    function() return "reach", { target = pick(hands), point = point(), pole = point() } end,
    function() return "look_at", { target = pick(actors), point = point() } end,
  }
  local stage = scrim.open(function(stage)
    for index = 1, 2 do
      stage:actor(actors[index], { model = puppet.path, position = { index, 0, 0 } })
      stage:node(things[index])
    end
    for _ = 1, 30 do
      local clips = {}
      for index = 1, 12 do
        local kind, fields = pick(makers)()
        fields.at, fields.duration, fields.blend = random(0, 9) / 20, random(1, 9) / 10, random(0, 2) / 10
        clips[index] = clip[kind](fields)
      end
      local playback = stage:play(scrim.timeline(clips), { loop = random(0, 1) == 0 })
      stage:wait(random(0, 90) / 60)
      playback:stop({ blend = random(0, 1) / 5 })
    end
  end)
  local hashes = {}
  for tick = 0, 1200 do
    hashes[tick] = support.at(stage, tick / 60):hash()
  end
  for _ = 1, 200 do
    local tick = random(0, 1200)
    support.at(stage, tick / 60):find(pick(things)):position()
    expect(stage:hash()).equal(hashes[tick])
    expect(stage:find("cup"):position():length()).at_most(100)
  end
end)

scrim.test("a refused timeline hands nothing over", function()
  local stage = scrim.open(function(stage)
    stage:node("it")
    local tray = stage:node("tray")
    local clips = { clip.attach({ target = "it", parent = "tray" }), clip.look_at({ target = "it", point = "tray" }) }
    expect((pcall(stage.play, stage, scrim.timeline(clips)))).equal(false)
    stage:wait(1)
    tray:set({ position = { 1, 0, 0 } })
  end)
  follows(stage, position, { { 1, { 0, 0, 0 } } })
end)

scrim.test("a move or an attach that cannot be says why, with its line", function()
  local function on_mira(made)
    return scrim.open(function(stage)
      stage:actor("mira", { model = puppet.path })
      stage:play(scrim.timeline({ made }))
    end)
  end
  fails(function() clip.move({ target = "it", path = LINE }) end, 'move clip: the field "duration" is missing')
  fails(function() clip.move({ target = "it", duration = 1, path = {} }) end, "path must be a list of points")
  fails(function() clip.move({ target = "it", duration = 1, path = { 1, 2, 3 } }) end, "a list of points")
  fails(function() clip.move({ target = "it", duration = 1, path = { "a", { 1, 0 / 0, 1 } } }) end, "path at point 2")
  fails(function() playing({ clip.move({ target = "it", duration = 1, path = { "trey" } }) }) end, '"tray"?')
  fails(function() playing({ clip.move({ target = "stage", duration = 1, path = LINE }) }) end, "not the stage")
  fails(function() clip.attach({ target = "it" }) end, 'the field "parent" is missing')
  fails(function() playing({ clip.attach({ target = "it", parent = "it" }) }) end, "form a ring")
  fails(function() on_mira(clip.attach({ target = "mira", parent = "mira/head" })) end, "form a ring")
  fails(function() on_mira(clip.attach({ target = "mira/head", parent = "stage" })) end, 'not the bone "Head"')
end)
