-- Garments on awkward bodies, as they are drawn; and each field that the reference gives them.
local scrim = require("scrim")
local puppet = require("puppet")
local clip, expect = scrim.clip, scrim.expect

local SIZE = 160

local function wearing(actor, fields, clips)
  local stage = scrim.open(function(stage)
    stage:set({ environment = { 1, 1, 1 } })
    local it = stage:actor("it", actor)
    if fields then
      it:wear("worn", fields)
    end
    stage:play(scrim.timeline(clips))
  end, { history = false })
  return stage, fields and stage:find("it/worn")
end

local function picture(stage)
  return stage:render({ width = SIZE, height = SIZE, view = "linear" })
end

-- The share of the picture that is red, within a box whose corners are given from 0 to 1.
local function redness(image, left, top, right, bottom)
  local count, all = 0, 0
  for y = math.ceil(top * SIZE), bottom * SIZE - 1 do
    for x = math.ceil(left * SIZE), right * SIZE - 1 do
      local red, green, blue = image:pixel(x, y)
      count, all = count + (red > 3 * math.max(green, blue) and 1 or 0), all + 1
    end
  end
  return count / all
end

-- The puppet's bones, each changed by a function of its name, joint, centre and half extents.
local function altered(change)
  local bones = {}
  for index, bone in ipairs(puppet.BONES) do
    bones[index] = { bone[1], bone[2], { unpack(bone[3]) }, { unpack(bone[4]) }, { unpack(bone[5]) } }
    change(bone[1], unpack(bones[index], 3))
  end
  return bones
end

scrim.test("a garment from a file is let out round a stout body, with its chains", function()
  local stout = puppet.write("stout", altered(function(name, joint, _, half)
    if name == "Hips" or name == "Spine" or name == "Chest" then
      joint[3], half[3] = -0.1, 0.18
    end
  end))
  local bones = altered(function(_, _, _, half)
    half[1], half[3] = half[1] + 0.01, half[3] + 0.01
  end)
  for joint = 1, 2 do
    local at = { 0, 1.1 - 0.1 * joint, 0.115 }
    bones[#bones + 1] = { "Sash" .. joint, joint == 1 and "Hips" or "Sash1", at, at, { 0.01, 0.01, 0.001 } }
  end
  local stage, coat = wearing({ model = stout }, { model = puppet.write("slim", bones), color = { 1, 0, 0 } }, {
    clip.shot({ position = { 0, 1.2, 3 }, look_at = { 0, 1.2, 0 }, lens = 200 }),
    clip.shot({ at = 0.1, position = { 0, 1.2, -3 }, look_at = { 0, 1.2, 0 }, lens = 200 }),
  })
  expect(coat:point(1, 1).z).near(0.21, 0.025)
  for _, seconds in ipairs({ 0, 0.1 }) do
    stage:seek(seconds)
    expect(redness(picture(stage), 0.25, 0.05, 0.75, 0.95)).equal(1)
  end
end)

scrim.test("a skirt is level on a body that rests in a stride with its hips tilted", function()
  local striding = puppet.write("striding", puppet.BONES, function(document, numbers)
    for name, degrees in pairs({ Hips = 20, LeftUpperLeg = -60, LeftLowerLeg = 50, RightLowerLeg = 30 }) do
      local half = math.rad(degrees) / 2
      document.nodes[numbers[name] + 1].rotation = { math.sin(half), 0, 0, math.cos(half) }
    end
  end)
  local _, skirt = wearing({ model = striding }, { garment = "skirt" }, {
    clip.animate({ target = "it", animation = "wave" }),
  })
  local strands = skirt:strands()
  local front, back = strands[1], strands[#strands / 2 + 1]
  expect(front[1].y).near(back[1].y, 0.015)
  expect(front[#front].y).near(back[#back].y, 0.03)
end)

scrim.test("a petticoat is not drawn through its skirt, however close their points are", function()
  local stage = wearing({ figure = { top = "#000000", skin = "#808080" } }, {
    garment = "skirt",
    length = 0.85,
    color = { 0, 0, 1 },
    radius = 0.002,
    petticoat = { color = { 1, 0, 0 }, radius = 0.002 },
  }, {
    clip.animate({ target = "it", animation = "run", loop = true, root_motion = true }),
    clip.shot({ parent = "it", position = { 4, 0.65, 0 }, look_at = { "it", { 0, 0.65, 0 } }, lens = 150 }),
  })
  for step = 1, 4 do
    stage:seek(0.15 * step)
    local image = picture(stage)
    -- A speck of a few pixels can remain where a heel kinks both layers.
    expect(redness(image, 0.2, 0.1, 0.8, 0.68)).at_most(0.0005)
    expect(redness(image, 0, 0.68, 1, 1)).at_least(0.01)
  end
end)

scrim.test("worn hair has the figure's colour, unless it is given one", function()
  scrim.open(function(stage)
    local it = stage:actor("it", { figure = { hair_color = { 0.5, 0.25, 0 } } })
    expect(it:wear("hair", { garment = "hair" }):get("color")).near({ 0.5, 0.25, 0 }, 1e-6)
    expect(it:wear("tail", { garment = "ponytail" }):get("color")).near({ 0.5, 0.25, 0 }, 1e-6)
    expect(it:wear("dyed", { garment = "hair", color = { 0, 1, 0 } }):get("color")).near({ 0, 1, 0 }, 1e-6)
  end)
end)

scrim.test("the figure's lids follow a look", function()
  local whites = {}
  for index, height in ipairs({ 1.58, 0.9 }) do
    local image = picture(wearing({ figure = { skin = { 1, 0, 0 } } }, nil, {
      clip.look_at({ target = "it", point = { 0, height, 1 }, head = 0 }),
      clip.shot({ parent = "it/head", position = { 0.029, 0.06, 1 }, look_at = "it/left_eye", lens = 900 }),
    }))
    whites[index] = 1 - redness(image, 0.4, 0.38, 0.6, 0.44)
  end
  expect(whites[1]).at_least(0.9)
  expect(whites[2]).at_most(0.1)
end)

local SHEETS, HAIRS = { "cape", "skirt", "petticoat", "scarf" }, { "hair", "ponytail" }

-- For each field of a garment's own: the garments that take it, and a value that changes each.
local FIELDS = {
  petticoat = { { "skirt" }, true },
  trim_color = { SHEETS, "#00ff00" },
  length = { { "necklace", "hair", "ponytail", unpack(SHEETS) }, 0.75 },
  width = { SHEETS, 2, scarf = 0.3 },
  parting = { HAIRS, -1 },
  wave = { HAIRS, 1 },
  fringe = { HAIRS, false },
}

-- The garment's own fields, and then those that it shares with all cloth.
local function fields_in_reference()
  local folder = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
  local file = assert(io.open(folder .. "../../docs/reference.md"))
  local section = file:read("*a"):match("\n### garment\n(.-)\n#")
  file:close()
  return section:gmatch("\n| `([%w_]+)` |"), section:match("As for %[cloth%][^\n]*"):gmatch("`([%w_]+)`")
end

scrim.test("each field of a garment in the reference changes the garments that take it", function()
  local function drawn(fields)
    fields.warm_up = 0
    return picture(wearing({ model = puppet.path }, fields, {
      clip.shot({ position = { 1.6, 1.3, 1.6 }, look_at = { 0, 1, 0 }, lens = 45 }),
    }))
  end
  local plain, tried = {}, 0
  for field in (fields_in_reference()) do
    -- These three say which garment it is.
    if field ~= "garment" and field ~= "model" and field ~= "roots" then
      local case = assert(FIELDS[field], field .. " has no case")
      for _, garment in ipairs(case[1]) do
        plain[garment] = plain[garment] or drawn({ garment = garment })
        local changed = drawn({ garment = garment, [field] = case[garment] or case[2] })
        assert(changed:difference(plain[garment]) > 0, ("%s does nothing to the %s"):format(field, garment))
      end
      tried = tried + 1
    end
  end
  expect(tried).equal(7)
end)

scrim.test("every garment takes each field that the reference shares with cloth", function()
  local others = {
    fabric = "denim",
    color = { 0, 1, 0 },
    type = "gown",
    layer = 9,
    attach = "bone",
    body = false,
    collide_with = { "other" },
    links = "none",
    normal = { 0, 0, 1 },
  }
  for _, garment in ipairs({ "necklace", "hair", "ponytail", unpack(SHEETS) }) do
    local fields = { garment = garment }
    for field in select(2, fields_in_reference()) do
      fields[field] = others[field] == nil and 0.125 or others[field]
    end
    scrim.open(function(stage)
      stage:actor("other", { model = puppet.path })
      local part = stage:actor("it", { model = puppet.path }):wear("worn", fields)
      expect({ part:get("gravity"), part:get("fabric"), part:get("layer") }).equal({ 0.125, "denim", 9 })
    end)
  end
end)
