-- Cloth on an actor's own bones and skin, and what meets what.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect, fails, vec3 = scrim.clip, scrim.keys, scrim.expect, support.fails, scrim.vec3

local LIMP = { bend = 1e-7, damping = 5, radius = 0.01, warm_up = 3 }

local function with(fields, more)
  local both = {}
  for _, part in ipairs({ fields, more }) do
    for name, value in pairs(part) do
      both[name] = value
    end
  end
  return both
end

-- `set_up` gets the stage and the actor, and may give clips to play.
local function tailed(set_up, fields)
  local mira
  local stage = scrim.open(function(stage)
    mira = stage:actor("mira", with({ model = puppet.tailed }, fields or {}))
    stage:play(scrim.timeline(set_up(stage, mira) or {}))
  end)
  return stage, mira
end

local function rope(x, y, z)
  local points = {}
  for index = 1, 9 do
    points[index] = { x, y - 0.05 * (index - 1), z }
  end
  return { points }
end

scrim.test("chains branch, get a tip within each last bone's mesh, and give the bones back", function()
  for _, scale in ipairs({ 1, 0.01, 100 }) do
    local stage, mira = tailed(function(stage, mira)
      stage:set({ gravity = { 0, -9.81 * scale, 0 } })
      mira:cloth("tail", with(LIMP, { roots = { "Tail1" }, body = false, bend = 1e-7 * scale ^ 4 }))
      stage:node("bell", { parent = "mira/Tail4", position = { 0, 0, -0.1 } })
    end, { scale = scale, rotation = { 0, 90, 0 }, position = { 5000, 0, 0 } })
    local tail, spur = unpack(mira:part("tail"):strands())
    expect({ #tail, #spur, (tail[5] - tail[4]):length() / scale }).near({ 5, 3, 0.1 }, 1e-3)
    for name, point in pairs({ Tail1 = tail[1], Tail2 = tail[2], Tail4 = tail[4], Spur = spur[2] }) do
      expect(mira:bone(name):position()).near(point, 1e-4 * scale)
    end
    expect(tail[5].y / scale).near(0.3, 0.02)
    -- Each bone turns so that its mesh, and what it carries, lie along the strand.
    expect(mira:bone("Tail2"):rotation() * vec3(0, 0, -1)).near((tail[3] - tail[2]):normalized(), 1e-3)
    expect(stage:find("bell"):position()).near(tail[5], 2e-4 * scale)
    expect((mira:bounds().x - 5000) / scale).at_least(-0.35)
  end
end)

scrim.test("a root's bone twists its chain, and a hidden chain gives the bones back to the animation", function()
  local stage, mira = tailed(function(stage, mira)
    stage:set({ gravity = { 0, 0, 0 } })
    mira:cloth("tail", { roots = { mira:bone("Tail3") }, bend = 1e-2, damping = 8 })
    local roll = keys({ { 0, { 0, 0, 0 } }, { 1, { 0, 0, 80 } } })
    return {
      clip.set({ target = "mira/Tail3", rotation = roll }),
      clip.set({ target = "mira/Tail4", rotation = { 45, 0, 0 } }),
      clip.set({ at = 5, target = "mira/tail", visible = false }),
    }
  end)
  stage:seek(4)
  expect(mira:bone("Tail4"):rotation()).near(scrim.quat({ 0, 0, 80 }), 0.01)
  stage:seek(5)
  expect(mira:bone("Tail4"):get("rotation")).near(scrim.quat({ 45, 0, 0 }), 1e-5)
end)

scrim.test("links join chains, and pinned tips stay with the body", function()
  local stage, mira = tailed(function(_, mira)
    mira:cloth("flaps", with(LIMP, { roots = { "FlapA", "FlapB" }, links = "sheet" }))
    mira:cloth("tail", with(LIMP, { roots = { "Tail1" }, pin_tips = true, body = false }))
    return { clip.animate({ target = "mira", animation = "sideways" }) }
  end)
  stage:seek(3)
  expect({ mira:part("flaps"):get("links"), #mira:parts() }).equal({ "sheet", 2 })
  expect(mira:part("flaps"):point(2, 2)).near({ 2.05, 1.1, 0.2 }, 0.02)
  expect(mira:bone("Tail4"):position()).near({ 2, 1, -0.75 }, 0.02)
end)

scrim.test("bones that are cloth seek exactly, and a script sees them on this tick's body", function()
  local seen
  local function open()
    return tailed(function(stage, mira)
      mira:cloth("tail", { roots = { "Tail1" }, fabric = "silk" })
      stage:collider("skin", { shape = "skin", actor = mira, bones = { "hips", "left_upper_leg" } })
      stage:spawn(function()
        stage:wait(1)
        seen = mira:bone("Tail1"):position().z
      end)
      return {
        clip.animate({ target = "mira", animation = "forward" }),
        clip.wind({ turbulence = 1, direction = { 0, 0, 1 } }),
      }
    end)
  end
  local played, wandered = open(), open()
  played:seek(1.5)
  for _, seconds in ipairs({ 2.5, 0.2, 1.9, 1.5 }) do
    support.at(wandered, seconds):hash()
  end
  expect(wandered:hash()).equal(played:hash())
  expect(wandered:find("mira/tail"):measure()).equal(played:find("mira/tail"):measure())
  expect(seen).near(0.85, 1e-4)
end)

scrim.test("a pin on the skin follows the nearest triangle, where its own bone would leave it behind", function()
  for attach, wanted in pairs({ bone = { 0.4, 1.48, 0 }, skin = { 0.13, 1.65, 0 } }) do
    local stage = tailed(function(stage, mira)
      local strands = { { { 0.4, 0.22, 0 }, { 0.4, 0.42, 0 } } }
      stage:cloth("feather", { parent = mira:bone("chest"), strands = strands, attach = attach, bend = 1, damping = 9 })
      return { clip.animate({ target = "mira", animation = "raise" }) }
    end, { scale = 2 })
    local feather = support.at(stage, 3):find("feather")
    expect(feather:point(1, 1) / 2).near(wanted, 1e-4)
    expect((feather:point(1, 2) - feather:point(1, 1)):normalized()).near(attach == "skin" and {
      -1, 0, 0,
    } or { 0, 1, 0 }, 0.01)
  end
end)

scrim.test("on a triangle that collapses, the pin follows its corners' bones", function()
  local stage = tailed(function(stage, mira)
    stage:cloth("feather", {
      parent = mira,
      strands = { { { 0.77, 1.46, 0 }, { 0.77, 1.66, 0 } } },
      attach = "skin",
      bend = 1,
    })
    return { clip.set({ target = "mira/left_hand", scale = keys({ { 0, 1 }, { 1, { 1, 1, 0 } } }) }) }
  end)
  expect(support.at(stage, 2):find("feather"):point(1, 2)).near({ 0.77, 1.66, 0 }, 0.005)
end)

-- How far each rope, by name, has been pushed along Z after two seconds.
local function pushed(stage, names)
  local list = {}
  stage:seek(2)
  for index, name in ipairs(names) do
    local cloth = stage:find(name)
    list[index] = math.abs(cloth:point(1, 9).z - cloth:point(1, 1).z) > 0.01 and name or "-"
  end
  return table.concat(list, " ")
end

scrim.test("affects picks cloth by target, type and layer, for a collider and for a wind", function()
  for _, case in ipairs({
    { nil, "a b c" },
    { { target = "hook" }, "a b -" },
    { { target = { "c", "a" } }, "a - c" },
    { { type = "hair" }, "a - c" },
    { { target = "hook", type = { "hair", "fur" } }, "a - -" },
    { { layer = 2 }, "- b -" },
  }) do
    for _, is_wind in ipairs({ false, true }) do
      local stage = scrim.open(function(stage)
        if not is_wind then
          stage:collider("slope", {
            shape = "plane",
            normal = { 0, 1, 1 },
            position = { 0, -0.3, 0 },
            affects = case[1],
          })
        end
        local hook = stage:node("hook")
        stage:cloth("a", with(LIMP, { strands = rope(0, 0, 0), drag = 2, parent = hook, type = "hair" }))
        stage:cloth("b", with(LIMP, { strands = rope(1, 0, 0), drag = 2, parent = hook, layer = 2 }))
        stage:cloth("c", with(LIMP, { strands = rope(2, 0, 0), drag = 2, type = "hair" }))
        stage:play(scrim.timeline({
          clip.wind({ direction = { 0, 0, 1 }, speed = is_wind and 3 or 0, affects = case[1] }),
        }))
      end)
      expect(pushed(stage, { "a", "b", "c" })).equal(case[2])
    end
  end
end)

scrim.test("a body, and a collider that is not shared, stop only the cloth that asks for them", function()
  for _, is_body in ipairs({ true, false }) do
    local stage = tailed(function(stage, mira)
      local ren = stage:actor("ren", { model = puppet.path, position = { 0, 0, -1 } })
      local x = is_body and 0.32 or 3
      if not is_body then
        local along = { shape = "capsule", from = { 2.9, 1.43, 0 }, to = { 3.1, 1.43, 0 }, radius = 0.05 }
        stage:collider("bar", with(along, { parent = mira, shared = false }))
      end
      stage:cloth("own", with(LIMP, { parent = mira, strands = rope(x, 1.8, 0.02), body = true }))
      stage:cloth("other", with(LIMP, { parent = ren, strands = rope(x, 1.8, 1.02) }))
      stage:cloth("partner", with(LIMP, { parent = ren, strands = rope(x, 1.8, 1.02), collide_with = { mira } }))
    end)
    expect(pushed(stage, { "own", "other", "partner" })).equal("own - partner")
  end
end)

scrim.test("strands lie on a skin and on a face, which follow the pose and leave out the actor's chains", function()
  for _, case in ipairs({ { "skin", { "left_upper_arm" }, 0.25, 1.47 }, { "face", nil, -0.06, 1.76 } }) do
    local shape, bones, x, top = unpack(case, 1, 4)
    local stage = tailed(function(stage, mira)
      stage:collider("it", { shape = shape, actor = mira, bones = bones })
      local strands = { {} }
      for index = 1, 7 do
        strands[1][index] = { x + 0.02 * (index - 1), top + 0.05, 0 }
      end
      stage:cloth("lock", with(LIMP, { strands = strands }))
      return { clip.set({ at = 1, target = mira, position = keys({ { 0, { 0, 0, 0 } }, { 1, { 0, 0.03, 0 } } }) }) }
    end)
    support.follows(stage, function()
      return stage:find("lock"):point(1, 7).y
    end, { { 0.5, top + 0.01, 0.004 }, { 3, top + 0.04, 0.004 } })
  end
  local _, mira = tailed(function(stage, mira)
    stage:collider("hips", { shape = "skin", actor = mira, bones = { "hips" } })
    mira:cloth("tail", with(LIMP, { roots = { "Tail1" }, body = false }))
  end)
  expect(mira:bone("Tail4"):position().y).near(0.4, 0.02)
end)

scrim.test("cloth lies on a model that collides and on a hull, and meets a collider from far away in time", function()
  local corners = { { -1, 0, -1 }, { 1, 0, -1 }, { 1, 0, 1 }, { -1, 0, 1 }, { 0, -1, 0 } }
  for _, fields in ipairs({
    { model = puppet.path, scale = 4, position = { 0, -7.04, 0 } },
    { shape = "convex", points = corners },
  }) do
    local stage = scrim.open(function(stage)
      stage:prop("table", with(fields, { collide = true }))
      stage:cloth("it", with(LIMP, { strands = { { { 0, 0.05, 0 }, { 0.1, 0.05, 0 }, { 0.2, 0.05, 0 } } } }))
    end)
    expect(stage:find("it"):point(1, 3).y).near(0.01, 0.003)
  end
  local stage = scrim.open(function(stage)
    stage:cloth("it", with(LIMP, { strands = rope(0, 0, 0) }))
    stage:collider("ball", { shape = "sphere", radius = 0.05 })
    local path = keys({ { 0, { 0.01, -0.3, -25 } }, { 1, { 0.01, -0.3, 25 } } })
    stage:play(scrim.timeline({ clip.set({ target = "ball", position = path }) }))
  end)
  expect(support.at(stage, 0.55):find("it"):measure().speed).at_least(1)
end)

local function ring(radius, flare)
  local strands = {}
  for strand = 1, 12 do
    local out = vec3(math.sin(strand * math.pi / 6), 0, math.cos(strand * math.pi / 6))
    strands[strand] = {}
    for index = 1, 6 do
      strands[strand][index] = out * (radius + flare * (index - 1)) - vec3(0, 0.06 * (index - 1), 0)
    end
  end
  return strands
end

scrim.test("parts with one parent meet if their layers differ, and the measure counts their crossings", function()
  local function hem(layer, parent, warm_up)
    local stage = scrim.open(function(stage)
      stage:node("waist")
      stage:node("elsewhere")
      stage:cloth("hoop", {
        parent = "waist",
        strands = ring(0.12, 0.03),
        links = "ring",
        bend = 1,
        density = 1,
        radius = 0.01,
        warm_up = warm_up,
      })
      local flare = warm_up == 0 and 0 or 0.04
      stage:cloth("it", with(LIMP, {
        parent = parent,
        strands = ring(0.16, flare),
        links = "ring",
        layer = layer,
        warm_up = warm_up,
      }))
    end)
    local tip = stage:find("it"):point(12, 6)
    return tip.z, stage:find("it"):measure().crossings
  end
  expect((hem(1, "waist", 2))).at_least(0.28)
  expect(select(2, hem(1, "waist", 2))).equal(0)
  expect(math.max(hem(0, "waist", 2), (hem(1, "elsewhere", 2)))).at_most(0.265)
  expect(select(2, hem(1, "waist", 0))).at_least(12)
end)

scrim.test("two dancers' skirts push each other aside if one names the other", function()
  local function nearest(meets)
    local stage = tailed(function(stage, mira)
      local ren = stage:actor("ren", { model = puppet.path, position = { 0, 0, 0.7 } })
      local skirt = with(LIMP, { strands = ring(0.1, 0.03), links = "ring", bend = 1e-3, position = { 3, 1, 0 } })
      stage:cloth("hers", with(skirt, { parent = mira, collide_with = meets and { ren } or nil }))
      stage:cloth("his", with(skirt, { parent = ren }))
      return { clip.set({ target = ren, position = keys({ { 0, { 0, 0, 0.7 } }, { 1, { 0, 0, 0.22 } } }) }) }
    end)
    stage:seek(2)
    return stage:find("his"):point(6, 6).z - stage:find("hers"):point(12, 6).z
  end
  expect(nearest(false)).at_most(-0.05)
  expect(nearest(true)).at_least(0)
end)

scrim.test("inertia, limits and stretch reach the solver, in the author's units", function()
  local function tip(fields, gravity)
    local stage = scrim.open(function(stage)
      stage:set({ gravity = gravity })
      stage:cloth("it", with(with(LIMP, { strands = { { { 0, 0, 0 }, { 0, 0, 0.5 } } } }), fields))
    end)
    return stage:find("it"):point(1, 2)
  end
  expect(tip({ angle_limit = 30 }).y).near(-0.25, 0.01)
  expect(tip({ max_distance = 0.1 })).near({ 0, -0.1, 0.49 }, 0.01)
  expect(tip({ max_distance = 0 })).near({ 0, 0, 0.5 }, 0.005)
  expect(tip({ backstop = 0.2, normal = { 0, 1, 0 } }).y).near(-0.2, 0.01)
  expect(tip({ max_speed = 0.05 }).y).near(-0.15, 0.03)
  -- Half of a strand's weight hangs at its tip.
  expect(tip({ stretch = 10, density = 1 }, { 0, 0, 8 }).z).near(0.5 * (1 + 0.25 * 8 / 10), 0.005)
end)

scrim.test("the order in which an actor's chains are made changes nothing", function()
  local function flap(order)
    local stage, mira = tailed(function(_, mira)
      for _, name in ipairs(order) do
        mira:cloth(name, with(LIMP, { roots = { name }, attach = "skin", radius = 0.03 }))
      end
      return { clip.set({ target = "mira/FlapB", position = { 0.3, 0, 0.2 } }) }
    end)
    stage:seek(1)
    return mira:part("FlapA"):point(1, 2) + mira:part("Tail1"):point(1, 5)
  end
  expect(flap({ "FlapA", "Tail1", "FlapB" })).near(flap({ "FlapB", "Tail1", "FlapA" }), 1e-6)
end)

scrim.test("a hand pushes a loose chain on the hips, but passes through a skirt", function()
  local bones = { unpack(puppet.BONES) }
  for _, z in ipairs({ -0.03, 0.03 }) do
    bones[#bones + 1] = { "Top" .. z, "Hips", { 0.8, 1.6, z }, { 0.8, 1.6, z }, { 0.01, 0.01, 0.01 } }
    bones[#bones + 1] = { "Hem" .. z, "Top" .. z, { 0.8, 1.44, z }, { 0.8, 1.44, z }, { 0.01, 0.01, 0.01 } }
  end
  for links, is_pushed in pairs({ none = true, sheet = false }) do
    local _, mira = tailed(function(_, mira)
      mira:cloth("it", with(LIMP, { roots = { "Top-0.03", "Top0.03" }, links = links, leaf_length = 0 }))
    end, { model = puppet.write("panel", bones) })
    expect(mira:part("it"):point(1, 2).y > 1.441).equal(is_pushed)
  end
end)

scrim.test("mistakes with rigs are named", function()
  fails(function() tailed(function(_, m) m:cloth("a", { roots = { "Tial1" } }) end) end, 'did you mean "Tail1"')
  fails(function() tailed(function(_, m) m:cloth("a", { roots = "Tail1" }) end) end, "a list of bones")
  fails(function() tailed(function(_, m) m:cloth("a", { roots = {} }) end) end, "0 roots")
  fails(function() tailed(function(_, m) m:cloth("a", { roots = { "Tail3", "Tail1" } }) end) end,
    "already in the chain")
  local spur, tail = { roots = { "Spur" } }, { roots = { "Tail1" } }
  fails(function() tailed(function(_, m) return m:cloth("a", spur), (m:cloth("b", tail)) end) end, "already moves")
  fails(function() tailed(function(s) s:cloth("a", { strands = rope(0, 0, 0), attach = "skin" }) end) end,
    "needs an actor")
  fails(function() tailed(function(s) s:cloth("a", { strands = rope(0, 0, 0), collide_with = { "mria" } }) end) end,
    '"mira"')
  fails(function() tailed(function(s) s:collider("a", { shape = "skin" }) end) end, "needs an actor")
  fails(function() tailed(function(s) s:collider("a", { shape = "face", actor = "mira", scale = 2 }) end) end,
    "no scale")
  fails(function() tailed(function(s) s:prop("a", { shape = "skin" }) end) end, "only stage:collider")
  fails(function() tailed(function(s) s:collider("a", { shape = "box", affects = { target = "mria" } }) end) end,
    '"mira"')
  fails(function() clip.wind({ affects = { tpye = "hair" } }) end, 'did you mean "type"')
  fails(function() clip.wind({ affects = "hair" }) end, "affects must be a table")
end)
