-- Storing a cloth's state, and giving it back.
local scrim = require("scrim")
local puppet = require("puppet")
local skirted = require("skirted")
local support = require("support")
local clip, expect, fails, vec3 = scrim.clip, scrim.expect, support.fails, scrim.vec3
local at, worst, apart = support.at, skirted.worst, skirted.apart
local script, open = skirted.script, skirted.open

local HERE = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local function flag(across, down, spacing)
  return function(stage)
    stage:node("root", {})
    local strands = support.sheet(across or 3, down or 5, spacing or 0.1)
    stage:cloth("it", { parent = "root", strands = strands, links = "sheet", drag = 2, stretch = 5 })
  end
end

local function breeze()
  return clip.wind({ direction = { 0.3, 0, 1 }, speed = 6 })
end

-- A flag in mid swing.
local SWINGING = support.write("swinging.pose", "")
local source = at(open(flag(), { clip.wind({ at = 0.1, direction = { 0.3, 0, 1 }, speed = 6 }) }), 0.4)
source:find("it"):save_pose(SWINGING)
local STORED = source:find("it"):strands()

local function pose(fields)
  fields.target, fields.file = fields.target or "it", fields.file or SWINGING
  return clip.cloth_pose(fields)
end

local function off_pose(stage, time)
  return apart(STORED, at(stage, time):find("it"):strands())
end

scrim.test("a pose comes back on a parent that is moved, turned, scaled or mirrored", function()
  for _, scale in ipairs({ vec3(1, 1, 1), vec3(3, 3, 3), vec3(-1, 1, 1), vec3(0.5, -0.5, 0.5) }) do
    for _, time in ipairs({ 0, 0.5 }) do
      local place = { at = time, target = "root", position = { 900, 1, 0 }, rotation = { 20, 70, 0 }, scale = scale }
      local stage = at(open(flag(), { clip.set(place), pose({ at = time }) }), time)
      local turn = stage:find("root"):get("rotation")
      expect(apart(STORED, stage:find("it"):strands(), function(point)
        return turn * vec3(point.x * scale.x, point.y * scale.y, point.z * scale.z) + vec3(900, 1, 0)
      end)).at_most(2e-5)
    end
  end
end)

scrim.test("a pose that is taken at once goes on moving as it was", function()
  local stage = open(flag(), { breeze(), pose({ at = 1 }) })
  expect(at(stage, 1):find("it"):measure().speed).near(at(source, 0.4):find("it"):measure().speed, 0.01)
  expect(apart(at(source, 0.7):find("it"):strands(), at(stage, 1.3):find("it"):strands())).at_most(0.002)
  expect(off_pose(stage, 1.3)).at_least(0.03)
end)

scrim.test("a blend arrives smoothly and lets go, and a duration holds the pose", function()
  local stage = open(flag(), { pose({ at = 1, blend = 0.5 }) })
  local whole, last = off_pose(stage, 1), stage:find("it"):strands()
  for _ = 1, 35 do
    stage:step()
    expect(apart(last, stage:find("it"):strands())).at_most(whole / 15)
    last = stage:find("it"):strands()
  end
  expect(off_pose(stage, 1.25) / whole).near(0.5, 0.1)
  expect(off_pose(stage, 1.5)).at_most(1e-5)
  expect(off_pose(stage, 5)).near(whole, 0.01)
  stage = open(flag(), { pose({ at = 1, duration = 1 }) })
  expect(math.max(off_pose(stage, 1), off_pose(stage, 1.98))).at_most(1e-5)
  expect(off_pose(stage, 2.3)).at_least(0.05)
end)

scrim.test("a loop gives it each time round, and an offset that passes it does not", function()
  local inner = scrim.timeline({ duration = 1, pose({ at = 0.5, target = "banner" }) })
  local looped = clip.timeline({ timeline = inner, loop = true, speed = 2, duration = 2, cast = { banner = "it" } })
  local stage = open(flag(), { looped })
  expect(math.max(off_pose(stage, 0.25), off_pose(stage, 1.25))).at_most(1e-5)
  expect(off_pose(stage, 0.7)).at_least(0.05)
  stage = open(flag(), { clip.timeline({ timeline = inner, offset = 0.6, cast = { banner = "it" } }) })
  expect(off_pose(stage, 0)).at_least(0.1)
end)

for _, name in ipairs({ "rigged", "dressed" }) do
  scrim.test("each part of a " .. name .. " actor takes its pose across a cut, and seeks exactly", function()
    local function kick(time)
      return clip.set({ at = time, target = "mira/left_upper_leg", rotation = { -85, 0, 0 } })
    end
    local clips, stored = { kick(0.1), clip.set({ at = 0.1, target = "mira", position = { 0, 0, 0.5 } }) }, {}
    for index, part in ipairs(at(open(skirted[name], { kick(0) }), 0.5):find("mira"):parts()) do
      local path = support.write(index .. ".pose", "")
      part:save_pose(path)
      stored[index] = part:strands()
      -- An actor's parts are found by the names in the file.
      clips[#clips + 1] = pose({ at = 0.1, target = index % 2 == 0 and part.name or "mira", file = path })
      clips[#clips + 1] = pose({ at = 0.3, duration = 0.2, blend = 0.08, target = "mira", file = path })
    end
    local stage = at(open(skirted[name], clips), 0.1)
    for index, part in ipairs(stage:find("mira"):parts()) do
      expect(apart(stored[index], part:strands(), function(point)
        return point + vec3(0, 0, 0.5)
      end)).at_most(2e-5)
    end
    expect(worst(stage, stage:find("mira"):parts(), 10).speed).at_most(0.6)
    skirted.seeks_exactly(script(skirted[name], clips), { 35, 6, 7, 5, 24, 20, 29, 30 })
  end)
end

scrim.test("a garment that is put on by the same tick's script takes its pose", function()
  local path = support.write("worn.pose", "")
  local stage = open(function(stage)
    stage:actor("mira", { model = puppet.path }):wear("cape", { garment = "cape" })
  end, { breeze() })
  stage:find("mira"):part("cape"):save_pose(path)
  local later = scrim.open(function(later)
    local mira = later:actor("mira", { model = puppet.path })
    later:play(scrim.timeline({ pose({ at = 0.5, target = "mira", file = path }) }))
    later:wait(0.5)
    mira:wear("cape", { garment = "cape" })
  end)
  expect(apart(stage:find("mira/cape"):strands(), at(later, 0.5):find("mira/cape"):strands())).at_most(2e-5)
end)

scrim.test("torn cloth is stored as it is, and a pose neither tears nor mends", function()
  local path, tear = support.write("torn.pose", ""), clip.param_edit({ target = "it", tear = { row = 3 } })
  local torn = at(open(flag(), { breeze(), tear }), 0.5)
  torn:find("it"):save_pose(path)
  local again = at(open(flag(), { breeze(), tear, pose({ at = 2, file = path }) }), 2)
  expect(apart(torn:find("it"):strands(), again:find("it"):strands())).at_most(1e-4)
  expect(apart(at(torn, 0.7):find("it"):strands(), at(again, 2.2):find("it"):strands())).at_most(0.01)
  local whole = open(flag(), { pose({ file = path }) }):find("it")
  expect(whole:measure().torn).equal(0)
  expect((whole:point(1, 4) - whole:point(1, 3)):length()).near(0.1, 0.02)
  again = open(flag(), { tear, pose({ at = 1 }) })
  expect(off_pose(again, 1)).at_most(0.01)
  expect(again:find("it"):measure().torn).equal(3)
end)

scrim.test("the first version of the format opens, as it is saved by any editor", function()
  local text = read(HERE .. "samples/version-1.pose")
  local function set_up(stage)
    local strands = { { { 0, 0, 0 }, { 0, -1, 0 }, { 0, -2, 0 } }, { { 1, 0, 0 }, { 1, -1, 0 } } }
    stage:cloth("it", { strands = strands, stretch = 100 })
  end
  for index, variant in ipairs({ text, "\239\187\191" .. text:gsub("\n", "\r\n"), (text:gsub("%s*\n%s*", "")) }) do
    local it = open(set_up, { pose({ file = support.write("é " .. index .. ".pose", variant) }) }):find("it")
    local wanted = { { vec3(0, 0, 0), vec3(1, 0, 0), vec3(1, 0, -1.5) }, { vec3(1, 0, 0), vec3(1, -1, 0) } }
    expect(apart(wanted, it:strands())).at_most(1e-5)
    expect(it:measure().speed).near(2, 1e-4)
  end
end)

scrim.test("a file that is damaged, newer or of another cloth is refused at the clip, with the reason", function()
  local text = read(SWINGING)
  local function refused(contents, set_up, ...)
    local file = support.write("bad.pose", contents)
    fails(function() open(set_up, { clip.cloth_pose({ target = "it", file = file }) }) end, "bad.pose", ...)
  end
  refused(text, flag(4), "does not fit \"it\"", "strands is 3 in the pose, and 4 in the cloth")
  refused(text, flag(3, 6), "strand 1 has 5 points in the pose, and 6 in the cloth")
  refused(text, flag(3, 5, 0.11), "rest shape", "point 2 of strand 1")
  refused(text:gsub('"version": 1', '"version": 2'), flag(), "version 2", "update Scrim")
  refused(text:gsub("%[0,%-0.1,0,", "[0,-0.100001,0,"), flag(), "damaged", "checksum")
  refused(text:gsub("%[0,%-0.1,0,", "[0,-0.1,"), flag(), "point 2 of strand 1 must be a list of 11 numbers")
  refused(text:gsub("%[0,%-0.1,0,[^,]*", "[0,-0.1,0,7"), flag(), "unit quaternion")
  refused(text:gsub("%[0,%-0.1,0,", "[0,-0.1,1e300,"), flag(), "only numbers within")
  refused("\255\254" .. text:gsub(".", "%0\0"), flag(), "UTF-16")
  refused('{ "asset": {} }', flag(), "not a pose file")
  for length = 0, #text - 3, 97 do
    refused(text:sub(1, length), flag(), "damaged", "line")
  end
  fails(function() open(flag(), { clip.cloth_pose({ target = "it", file = "none.pose" }) }) end, "cannot read")
  fails(function() open(flag(), { clip.cloth_pose({ target = "root", file = SWINGING }) }) end, "a cloth or an actor")
  fails(function() open(skirted.rigged, { clip.cloth_pose({ target = "mira", file = SWINGING }) }) end, 'no part "it"')
end)

scrim.test("hidden cloth has no pose to save, and a failed save leaves the old file", function()
  local path = support.write("old.pose", "old")
  local stage = open(flag(), { clip.set({ at = 1, target = "it", visible = false }) })
  fails(function() stage:find("it"):save_pose(path .. "/below.pose") end, "cannot write")
  fails(function() at(stage, 1):find("it"):save_pose(path) end, "is hidden")
  expect(read(path)).equal("old")
end)
