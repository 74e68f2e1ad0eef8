-- Cloth on a stage: what reaches it from objects and clips, and seeking.
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect, fails = scrim.clip, scrim.keys, scrim.expect, support.fails

local function hanging(fields, clips, set_up)
  return scrim.open(function(stage)
    stage:node("hook")
    fields.parent, fields.strands = "hook", support.sheet(1, 11, 0.05)
    fields.damping = fields.damping or 4
    stage:cloth("rope", fields)
    if set_up then
      set_up(stage)
    end
    stage:play(scrim.timeline(clips))
  end)
end

local function tip(stage)
  return stage:find("rope"):point(1, 11)
end

-- The slope of a limp rope's far half, which its clamp does not bend.
local function slope(stage)
  local along = tip(stage) - stage:find("rope"):point(1, 6)
  return along.x / -along.y
end

scrim.test("a limp rope lies along the sum of gravity and the winds' drag", function()
  local stage = hanging({ bend = 1e-8, drag = 2 }, {
    clip.wind({ speed = 2 }),
    clip.wind({ at = 5, duration = 5, speed = 3 }),
    clip.set({ at = 10, target = "stage", gravity = { 0, -4, 0 } }),
  })
  support.follows(stage, slope, { { 4.9, 4 / 9.81, 0.01 }, { 9.9, 10 / 9.81, 0.02 }, { 15, 1, 0.02 } })
end)

scrim.test("colliders and colliding props keep cloth out, until they are hidden or removed", function()
  for _, kind in ipairs({ "collider", "prop" }) do
    local fields = { shape = "sphere", radius = 0.1, position = { 0.03, -0.45, 0 }, collide = kind == "prop" or nil }
    local stage = hanging({ friction = 0 }, {
      clip.set({ at = 2, duration = 4, target = "ball", visible = false }),
    }, function(stage)
      stage[kind](stage, "ball", fields)
    end)
    expect(math.abs(tip(support.at(stage, 1.9)).x - 0.03)).at_least(0.09)
    expect(tip(support.at(stage, 5.9))).near({ 0, -0.5, 0 }, 0.002)
  end
end)

scrim.test("a jump carries cloth along unchanged, unless the set says that it is no teleport", function()
  local function trailing(x, teleport)
    local stage = hanging({}, { clip.set({ at = 1, target = "hook", position = { x, 0, 0 }, teleport = teleport }) })
    return x - tip(support.at(stage, 1)).x
  end
  expect({ trailing(5), trailing(0.3, true), 0 }).near({ 0, 0, 0 }, 1e-4)
  expect(trailing(0.3)).at_least(0.1)
  expect(trailing(1.1, false)).at_least(0.1)
end)

scrim.test("hidden cloth is not solved, and warms up when it is shown", function()
  local stage = hanging({ visible = false, drag = 2, bend = 1e-8, warm_up = 4 }, {
    clip.wind({ speed = 2 }),
    clip.set({ at = 2, target = "rope", visible = true }),
  })
  expect(slope(support.at(stage, 1.9))).near(0, 1e-6)
  expect(stage:stats().cloth_ticks).equal(0)
  expect(slope(support.at(stage, 2))).near(4 / 9.81, 0.02)
end)

-- A script that does something at random every few ticks. With `reads`, it also reads its cloth.
local function busy(seed, reads)
  return function(stage)
    local random, made = support.random(seed), {}
    local function vector()
      return { random(-9, 9) / 30, random(-9, 9) / 30, random(1, 9) / 30 }
    end
    local pole = stage:node("pole")
    local actions = {
      function(name)
        local links = random(0, 1) == 0 and "sheet" or "none"
        made[#made + 1] = stage:cloth(name, {
          parent = pole,
          strands = support.sheet(3, 5, 0.05),
          links = links,
          fabric = "silk",
          warm_up = 0.1,
        })
      end,
      function(name)
        made[#made + 1] = stage:collider(name, { shape = "sphere", radius = 0.08, position = vector() })
      end,
      function()
        return #made > 1 and table.remove(made, random(1, #made)):remove()
      end,
      function()
        made[random(1, #made)]:set({ visible = random(0, 2) > 0 })
      end,
      function()
        pole:set({ position = vector(), blend = random(0, 2) / 10, teleport = random(0, 3) == 0 })
      end,
      function()
        local turn = keys({ { 0, { 0, 0, 0 } }, { 1, { 0, random(-200, 200), 0 }, "smooth" } })
        stage:play(scrim.timeline({
          clip.wind({ duration = 1, blend = 0.2, direction = vector(), turbulence = 0.5, seed = random(1, 99) }),
          clip.set({ at = 0.2, duration = 1, blend = 0.3, target = pole, rotation = turn }),
        }))
      end,
    }
    actions[1]("first")
    for step = 1, 40 do
      actions[random(1, #actions)]("thing " .. step)
      for _, object in ipairs(reads and made or {}) do
        local _ = tostring(object):find("^cloth") and object:measure()
      end
      stage:wait(random(0, 10) / 60)
    end
  end
end

scrim.test("a tick has one state: after any seek, under any budget, and whether or not the script read it", function()
  for seed = 1, 4 do
    local played, hashes, distinct = scrim.open(busy(seed), { history = false, threads = 1 }), {}, {}
    for tick = 0, 240 do
      hashes[tick] = played:hash()
      distinct[hashes[tick]] = tick
      played:step()
    end
    assert(distinct[hashes[60]] < 120, "the scene hardly moves")
    for index, options in ipairs({ { threads = 3 }, { checkpoint_budget = 0.05 }, { checkpoint_budget = 0 } }) do
      local stage, random = scrim.open(busy(seed, index == 1), options), support.random(seed + index)
      for _ = 1, 12 do
        local tick = random(0, 240)
        expect(support.at(stage, tick / 60):hash()).equal(hashes[tick])
        expect(stage:stats().checkpoint_bytes).at_most((options.checkpoint_budget or 256) * 2 ^ 20)
      end
    end
  end
end)

scrim.test("a script sees this tick's poses and the last tick's cloth", function()
  local seen
  local stage = hanging({}, {
    clip.set({ target = "hook", position = keys({ { 0, { 0, 0, 0 } }, { 2, { 2, 0, 0 } } }) }),
  }, function(stage)
    stage:spawn(function()
      stage:wait(1)
      seen = { stage:find("hook"):position().x, tip(stage) }
    end)
  end)
  stage:seek(2)
  expect(seen).equal({ 1, tip(support.at(stage, 59 / 60)) })
end)

scrim.test("mistakes with cloth and the playhead are named", function()
  local stage = hanging({}, {})
  local forward = support.at(scrim.open(function() end, { history = false }), 1)
  fails(function() stage:find("rope"):point(1, 12) end, "from 1 to 11")
  fails(function() stage:find("rope"):point(0.5, 1) end, "from 1 to 1")
  fails(function() stage:step(-1) end, "on tick 0")
  fails(function() stage:seek(0 / 0) end, "from 0 to")
  fails(function() stage:seek({}) end, "seconds or a marker")
  fails(function() forward:step(-1) end, "history = false")
  fails(function() scrim.open(print, { thraeds = 2 }) end, 'did you mean "threads"')
  fails(function() scrim.open(function(s) s:cloth("a", { strands = { { { 0, 0, 0 }, { 0, 1 } } } }) end) end,
    "point 2 of strand 1")
  fails(function() scrim.open(function(s) s:cloth("a", { strands = { { { 0, 0, 0 } } }, fabric = "slik" }) end) end,
    '"silk"')
end)
