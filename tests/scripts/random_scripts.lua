-- Random scripts as trees of plain data, which can be edited at random and written out as Lua.
local support = require("support")
local puppet = require("puppet")
local random_clips = require("random_clips")

local random_scripts = {}

-- A call of the function that this Lua text gives.
local function call(text, ...)
  return { call = text, ... }
end

local LIBRARY = { clip = {} }
for _, kind in ipairs(random_clips.KINDS) do
  LIBRARY.clip[kind] = function(fields) return call("scrim.clip." .. kind, fields) end
end
function LIBRARY.keys(list) return call("scrim.keys", list) end
function LIBRARY.timeline(clips) return call("scrim.timeline", clips) end
local clip, keys = LIBRARY.clip, LIBRARY.keys

local function sorted_keys(node)
  local names = {}
  for name in pairs(node) do
    names[#names + 1] = name ~= "call" and name or nil
  end
  table.sort(names, function(a, b) return tostring(a) < tostring(b) end)
  return names
end

local function source(node)
  if type(node) ~= "table" then
    return type(node) == "string" and ("%q"):format(node) or tostring(node)
  end
  local parts = {}
  for index, item in ipairs(node) do
    parts[index] = source(item)
  end
  for _, name in ipairs(sorted_keys(node)) do
    parts[#parts + 1] = type(name) == "string" and name .. " = " .. source(node[name]) or nil
  end
  return (node.call and node.call .. "(%s)" or "{ %s }"):format(table.concat(parts, ", "))
end

function random_scripts.source(script)
  local lines = { 'local scrim = require("scrim")', "return function(stage)", "local playbacks = {}",
    "local function play(index, ...) playbacks[index] = stage:play(...) end",
    'local function follow(name) stage:find(name):set({ position = stage:find("flag"):point(2, 2) }) end' }
  for _, statement in ipairs(script) do
    lines[#lines + 1] = source(statement) .. ";"
  end
  return table.concat(lines, "\n") .. "\nend\n"
end

function random_scripts.copy(node)
  local copy = {}
  for name, value in pairs(node) do
    copy[name] = type(value) == "table" and random_scripts.copy(value) or value
  end
  return copy
end

local WEDGE = { { -0.3, 0, -0.3 }, { 0.3, 0, -0.3 }, { 0, 0, 0.3 }, { 0, 0.25, 0 } }

local function sheet(fields)
  fields.strands, fields.links, fields.fabric, fields.warm_up = support.sheet(3, 4, 0.1), "sheet", "silk", 0.1
  return fields
end

-- What the random clips name.
local function set()
  return {
    call("stage:actor", "mira", { model = puppet.path }),
    call('stage:find("mira"):cloth', "arm", { roots = { "left_upper_arm" }, fabric = "hair", warm_up = 0.1 }),
    call("stage:actor", "ren", { model = random_clips.SPEAKER, position = { 0.6, 0, 0 } }),
    call("stage:node", "pole", { position = { 0, 1.5, 1 } }),
    call("stage:node", "cup", { position = { -0.3, 1.2, 0.3 } }),
    call("stage:node", "deck", { position = { 0.5, 0, 0.2 }, rotation = { 0, 30, 0 } }),
    call("stage:cloth", "flag", random_clips.FLAG),
  }
end

-- More that can reach cloth, or only renumbers what does.
local EXTRAS = {
  call("stage:cloth", "lining", sheet({ parent = "pole", layer = 1, position = { 0, 0, 0.03 } })),
  call("stage:cloth", "bib", sheet({ parent = "ren/chest", position = { -0.1, 0.1, 0.12 }, attach = "skin" })),
  call("stage:cloth", "sash", sheet({ parent = "ren/hips", position = { -0.4, 0.3, 0.1 }, collide_with = { "mira" } })),
  call("stage:cloth", "tail", sheet({ parent = "mira/hips", position = { 0.1, 0.3, 0.13 }, body = true })),
  call("stage:cloth", "tag", sheet({ parent = "cup", type = "tag" })),
  call('stage:find("ren"):cloth', "leg", { roots = { "right_upper_leg" }, fabric = "hair", collide_with = { "mira" } }),
  call("stage:collider", "floor", { shape = "plane", normal = { 0, 1, 0 }, position = { 0, 1.15, 0 } }),
  call("stage:collider", "ball", { shape = "sphere", radius = 0.15, parent = "pole", position = { 0.05, -0.3, 0.1 } }),
  call("stage:collider", "glove", { shape = "sphere", radius = 0.6, parent = "ren/right_hand", shared = true }),
  call("stage:collider", "hide", { shape = "skin", actor = "ren", bones = { "chest", "spine", "hips" } }),
  call("stage:collider", "bar", { shape = "box", size = { 2, 0.2, 2 }, parent = "deck", position = { 0, 1.05, 0 },
    affects = { type = "tag" } }),
  call("stage:prop", "rock", { shape = "convex", points = WEDGE, position = { 0.05, 1, 1 }, collide = true }),
  call("stage:light", "lamp", { type = "point", position = { 0, 2, 2 } }),
  call("stage:set", { gravity = { 1, -9, 0.5 }, substeps = 3, duration = 1.5 }),
  call('stage:find("mira"):bone("chest"):set', { rotation = keys({ { 0, { 0, 0, 0 } }, { 2, { 20, 40, 0 } } }) }),
  call("stage:play", call("scrim.timeline", {
    clip.wind({ speed = 5, turbulence = 0.5, shape = "convex", points = WEDGE, scale = 6, position = { 0, 0.8, 0.5 } }),
    clip.collider({ at = 0.5, duration = 2, blend = 0.3, shape = "convex", points = WEDGE, position = { 0.1, 1, 1 } }),
    clip.collider({ at = 1, duration = 1, shape = "skin", actor = "mira" }),
  })),
}

local function direction(random)
  local playback = ("playbacks[%d]"):format(random(1, 2))
  local choices = {
    call(playback .. ":pause"),
    call(playback .. ":resume"),
    call(playback .. ":jump", random(0, 150) / 60),
    call(playback .. ":stop", { blend = random(0, 3) / 10 }),
    call("stage:set", { time_scale = random(0, 10) / 4, duration = 0.4, blend = random(0, 2) / 10 }),
    call("follow", "cup"),
    call('stage:find("cup"):remove'),
    call('stage:find("ren"):set', { scale = 1.3, rotation = { 0, random(0, 180), 0 } }),
    call('stage:find("flag"):set', { layer = random(0, 2), drag = random(1, 9) }),
    EXTRAS[random(1, #EXTRAS)],
    EXTRAS[random(1, #EXTRAS)],
  }
  return choices[random(1, #choices)]
end

-- It lasts for about two seconds. It may hold a mistake, such as a name that is made twice.
function random_scripts.make(random)
  local script = set()
  for _, extra in ipairs(EXTRAS) do
    script[#script + 1] = random(1, 5) <= 2 and extra or nil
  end
  for index = 1, 2 do
    local options = { loop = random(1, 3) == 1, origin = ({ "deck" })[random(1, 2)] }
    script[#script + 1] = call("play", index, random_clips.timeline(random, nil, 2, LIBRARY), options)
  end
  for _ = 1, 6 do
    script[#script + 1] = call("stage:wait", random(0, 40) / 60)
    script[#script + 1] = direction(random)
  end
  return random_scripts.copy(script)
end

-- Every place in the tree, as { table, key }, whose value passes the test.
local function places(node, test, found)
  for _, name in ipairs(sorted_keys(node)) do
    found[#found + 1] = test(node[name], name, node) and { node, name } or nil
    if type(node[name]) == "table" and name ~= "strands" then
      places(node[name], test, found)
    end
  end
  return found
end

local function pick_place(random, script, test)
  local found = places(script, test, {})
  return unpack(found[random(1, #found)])
end

local function is_clip_list(_, _, node)
  return node.call == "scrim.timeline"
end

local SWAPS = { mira = "ren", ren = "mira", cup = "pole", pole = "deck", deck = "cup", linear = "step",
  smooth = "in_quad", out_back = "spline", forward = "sideways", sideways = "wave", wave = "raise", radial = "vortex",
  ["ren/head"] = "ren/chest", silk = "denim", hair = "chain" }

local function nudge_number(random, script)
  local node, name = pick_place(random, script, function(value) return type(value) == "number" end)
  local value = node[name]
  node[name] = ({ value * 0.9, value + 1 / 60, value + 0.004, value + 1 })[random(1, 4)]
end

local function swap_word(random, script)
  local node, name = pick_place(random, script, function(value) return SWAPS[value] or type(value) == "boolean" end)
  node[name] = SWAPS[node[name]] or not node[name]
end

local function drop_field(random, script)
  local node, name = pick_place(random, script, function(_, key) return type(key) == "string" end)
  node[name] = nil
end

local function move_clip(random, script)
  local clips = pick_place(random, script, is_clip_list)[1]
  local moved = table.remove(clips, random(1, math.max(#clips, 1)))
  if random(1, 2) == 1 then
    table.insert(clips, 1, moved)
  end
end

local function add_clip(random, script)
  local clips = pick_place(random, script, is_clip_list)[1]
  table.insert(clips, random(1, #clips + 1), random_clips.timeline(random, nil, 0, LIBRARY)[1][2])
end

local function add_statement(random, script)
  table.insert(script, random(#set() + 1, #script + 1), random_scripts.copy(direction(random)))
end

local function move_statement(random, script)
  local moved = table.remove(script, random(#set() + 1, #script))
  if random(1, 2) == 1 then
    table.insert(script, random(#set() + 1, #script + 1), moved)
  end
end

local EDITS = { nudge_number, nudge_number, nudge_number, swap_word, swap_word, drop_field, move_clip, add_clip,
  add_statement, move_statement }

-- A copy with one small change, which may be a mistake.
function random_scripts.edit(random, script)
  script = random_scripts.copy(script)
  EDITS[random(1, #EDITS)](random, script)
  return script
end

return random_scripts
