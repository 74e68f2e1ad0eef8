-- Garments from files, petticoats, and changes of costume.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, keys, expect, fails, vec3 = scrim.clip, scrim.keys, scrim.expect, support.fails, scrim.vec3

-- The puppet's skeleton under other names, at this size, with its arms lowered by `droop` radians.
-- Its boxes stand `padding` off the puppet's.
local function skeleton(size, droop, padding)
  local bones = {}
  for index, bone in ipairs(puppet.BONES) do
    local name, parent, at, centre, half = unpack(bone, 1, 5)
    local function moved(point)
      local side = point[1] > 0 and 1 or -1
      local out = (name:find("Arm") or name:find("Hand")) and side * point[1] - 0.18 or 0
      local x = point[1] - side * out * (1 - math.cos(droop))
      return { x * size, (point[2] - out * math.sin(droop)) * size, point[3] * size }
    end
    local padded = { (half[1] + padding) * size, (half[2] + padding) * size, (half[3] + padding) * size }
    bones[index] = { "coat:" .. name, parent and "coat:" .. parent, moved(at), moved(centre), padded }
  end
  return bones
end

-- Adds six chains of three joints round the hips, out of order, with the first `joined` sewn to the next.
local function with_skirt(bones, size, joined)
  bones[#bones + 1] = { "SkirtRoot", "coat:Hips", { 0, size, 0 }, { 0, size, 0 }, { 0.01, 0.01, 0.01 } }
  for _, chain in ipairs({ 3, 1, 5, 2, 6, 4 }) do
    local x, z = math.sin(chain * math.pi / 3) * size, math.cos(chain * math.pi / 3) * size
    for joint = 1, 3 do
      local at = { x * (0.2 + 0.05 * joint), size * (1.1 - 0.15 * joint), z * (0.2 + 0.05 * joint) }
      bones[#bones + 1] = {
        ("Skirt%d_%d"):format(chain, joint),
        joint == 1 and "SkirtRoot" or ("Skirt%d_%d"):format(chain, joint - 1),
        at,
        at,
        { 0.01 * size, 0.01 * size, 0.01 * size },
        beside = chain <= joined and ("Skirt%d_%d"):format(chain % 6 + 1, joint) or nil,
      }
    end
  end
  return bones
end

local function wearing(fields, clips)
  local stage = scrim.open(function(stage)
    stage:set({ environment = { 1, 1, 1 } })
    stage:actor("it", { model = puppet.path }):wear("coat", fields)
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 1, 6 }, look_at = { 0, 1, 0 } }), unpack(clips or {}) }))
  end)
  return stage, stage:find("it/coat")
end

-- Whether the picture shows the red coat at this point.
local function is_red(stage, point)
  local x, y = stage:camera():project(point, 1)
  local image = stage:render({ width = 256, height = 256, view = "linear" })
  local red, green = image:pixel(math.floor(x * 256), math.floor(y * 256))
  return red > 3 * green
end

scrim.test("a garment of another size and rest pose lies on its wearer, and follows its bones", function()
  local coat = puppet.write("large", skeleton(2.5, 0.6, 0.03))
  local raise = clip.animate({ target = "it", animation = "raise" })
  local stage, part = wearing({ model = coat, color = { 1, 0, 0 } }, { raise })
  expect({ is_red(stage, { 0.77, 1.43, 0 }), is_red(stage, { 0.18, 2.02, 0 }) }).equal({ true, false })
  stage:seek(1)
  expect({ is_red(stage, { 0.77, 1.43, 0 }), is_red(stage, { 0.18, 2.02, 0 }) }).equal({ false, true })
  fails(function() part:strands() end, "no bones that hang free")
end)

scrim.test("chains that the wearer lacks are cloth, linked in the order in which they are sewn", function()
  for joined, links in pairs({ [6] = "ring", [5] = "sheet", [2] = "none" }) do
    local model = puppet.write("skirt" .. joined, with_skirt(skeleton(0.01, 0, 0), 0.01, joined))
    local stage, part = wearing({ model = model }, { clip.animate({ target = "it", animation = "forward" }) })
    stage:seek(4)
    local strands = part:strands()
    expect({ part:get("links"), #strands }).equal({ links, 6 })
    for index = 1, links == "none" and 0 or 5 do
      expect((strands[index][1] - strands[index + 1][1]):length()).near(0.25, 1e-3)
    end
    expect((strands[1][1] - vec3(0, 0.95, 2)):length()).near(0.25, 1e-3)
  end
end)

scrim.test("cloth moves a garment's mesh, and roots picks the chains", function()
  local model = puppet.write("flap", with_skirt(skeleton(1, 0, 0.01), 1, 0))
  local fields = { model = model, roots = { "Skirt1_1" }, color = { 1, 0, 0 }, drag = 5, bend = 1e-7 }
  local stage, part = wearing(fields, { clip.wind({ direction = { 1, 0, 0 }, speed = 10 }) })
  stage:seek(2)
  expect(#part:strands()).equal(1)
  expect(part:point(1, 3).x).at_least(0.5)
  assert(is_red(stage, part:point(1, 3)), "the mesh did not follow")
end)

scrim.test("a petticoat lies under its skirt, and is hidden and removed with it", function()
  local stage = scrim.open(function(stage)
    local skirt = stage:actor("it", { figure = {} }):wear("skirt", {
      garment = "skirt",
      length = 0.4,
      layer = 7,
      petticoat = { color = { 1, 0, 0 } },
    })
    stage:wait(1)
    skirt:set({ visible = false, duration = 1 })
    stage:wait(2)
    skirt:remove()
  end)
  local petticoat = stage:find("it/skirt_petticoat")
  expect({ petticoat:get("layer"), petticoat:get("length"), petticoat:get("color").y }).equal({ 6, 0.4, 0 })
  expect(petticoat:measure().crossings).equal(0)
  stage:seek(1)
  local solved = stage:hash() and stage:stats().cloth_ticks
  expect(support.at(stage, 1.9):hash() and stage:stats().cloth_ticks).equal(solved)
  expect(#support.at(stage, 3):find("it"):parts()).equal(0)
end)

scrim.test("a garment that is put on in mid-run appears settled, and travels with its wearer", function()
  local stage = scrim.open(function(stage)
    local actor = stage:actor("it", { model = puppet.path })
    actor:set({ position = keys({ { 0, { 0, 0, 0 } }, { 4, { 0, 0, 16 } } }) })
    stage:wait(1)
    actor:wear("skirt", { garment = "skirt", drag = 0, lift = 0 })
  end)
  for _, seconds in ipairs({ 1.2, 1, 1.2 }) do
    stage:seek(seconds)
    local strand = stage:find("it/skirt"):strands()[1]
    stage:seek(1)
    local first = stage:find("it/skirt"):strands()[1]
    expect(strand[#strand] - strand[1]).near(first[#first] - first[1], 0.01)
  end
end)

scrim.test("mistakes in wearing are named", function()
  local coat = puppet.write("plain", skeleton(1, 0, 0))
  local alien = puppet.write("alien", { { "Blob", nil, { 0, 0, 0 }, { 0, 0, 0 }, { 1, 1, 1 } } }, function(document)
    document.animations = nil
  end)
  local function try(wear)
    scrim.open(function(stage)
      wear(stage:actor("it", { model = puppet.path }))
    end)
  end
  fails(function() try(function(a) a:wear("x", {}) end) end, "needs a garment")
  fails(function() try(function(a) a:wear("x", { garment = "cape", model = coat }) end) end, "model does not apply")
  fails(function() try(function(a) a:wear("x", { garment = "cape", wave = 1 }) end) end, "wave does not apply")
  fails(function() try(function(a) a:wear("x", { model = coat, roots = { "coat:Haed" } }) end) end, '"coat:Head"')
  fails(function() try(function(a) a:wear("x", { model = alien }) end) end, "no joint of")
  fails(function() try(function(a) a:wear("x", { garment = "skirt", petticoat = { colour = 1 } }) end) end,
    "in petticoat", '"color"')
end)
