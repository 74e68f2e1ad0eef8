-- Random clips of every kind, and a stage for them to play on.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")

local FLAG = { strands = support.sheet(3, 7, 0.06), links = "sheet", fabric = "cotton", parent = "pole", warm_up = 0.1 }

local SPEAKER = puppet.write("speaker", puppet.BONES, function(document)
  local mesh = document.meshes[1]
  mesh.primitives[1].targets = { { POSITION = mesh.primitives[1].attributes.POSITION } }
  mesh.extras = { targetNames = { "aa" } }
end)

local function make_set(stage)
  local mira = stage:actor("mira", { model = puppet.path })
  mira:cloth("arm", { roots = { "left_upper_arm" }, fabric = "hair", warm_up = 0.1 })
  stage:actor("ren", { model = SPEAKER, position = { 1, 0, 0 } })
  stage:node("pole", { position = { 0, 1.5, 1 } })
  stage:node("cup", { position = { -0.3, 1.2, 0.3 } })
  stage:node("deck", { position = { 0.5, 0, 0.2 }, rotation = { 0, 30, 0 } })
  stage:cloth("flag", FLAG)
end

local POSE = support.write("flag.pose", "")
support.at(scrim.open(function(stage)
  make_set(stage)
  stage:play(scrim.timeline({ scrim.clip.wind({ direction = { 0, 0, 1 }, speed = 5 }) }))
end), 1):find("flag"):save_pose(POSE)

-- Half a second of a buzz, as 8-bit WAV at 8 kHz.
local VOICE = support.write("voice.wav",
  "RIFF\196\15\0\0WAVEfmt \16\0\0\0\1\0\1\0\64\31\0\0\64\31\0\0\1\0\8\0data\160\15\0\0"
  .. ("\30\60\90\120\150\180\210\230\180\80"):rep(400))

---Gives a maker of fields for each kind. `name` gives what the clips call an object.
local function makers(random, name, keys)
  local function number(low, high)
    return low + (high - low) * random(0, 1000) / 1000
  end
  local function pick(...)
    return (select(random(1, select("#", ...)), ...))
  end
  local function maybe(value)
    return pick(value, nil)
  end
  local function vector(size, y)
    return { number(-size, size), (y or 0) + number(-size, size), number(-size, size) }
  end
  local function keyed(make, ...)
    local ease = pick("linear", "smooth", "out_back")
    return pick(make(...), keys({ { 0, make(...) }, { number(0.1, 1), make(...), ease } }))
  end
  local function point()
    return pick(vector(1, 1), name("cup"), name("ren") .. "/head", { name("pole"), vector(0.2) })
  end
  local function actor()
    return name(pick("mira", "ren"))
  end
  local function cloth()
    return pick(name("flag"), name("mira") .. "/arm")
  end
  local function affects()
    return maybe({ target = pick(name("flag"), { name("mira") }) })
  end
  local kinds = {}

  function kinds.set()
    return pick(
      { target = name(pick("pole", "mira", "deck")), position = keyed(vector, 0.4), teleport = pick(nil, true, false) },
      { target = name(pick("pole", "ren", "deck")), rotation = keyed(vector, 60) },
      { target = "stage", time_scale = pick(0, keyed(number, 0, 2)), fade = keyed(number, 0, 1) },
      { target = name("flag"), visible = pick(true, false) })
  end
  function kinds.animate()
    return { target = actor(), animation = pick("forward", "sideways", "raise", "wave"), speed = keyed(number, 1, 3),
      loop = pick(true, false), root_motion = pick(nil, true, false) }
  end
  function kinds.move()
    return { target = name(pick("pole", "ren")), path = { point(), maybe(point()) }, face = pick(true, false),
      duration = number(0.2, 1) }
  end
  function kinds.look_at()
    return { target = actor(), point = point(), weight = keyed(number, 0, 1) }
  end
  function kinds.reach()
    return { target = actor() .. pick("/right_hand", "/left_foot"), point = point(), pole = maybe(point()) }
  end
  function kinds.attach()
    return { target = name(pick("cup", "pole")), parent = pick("stage", actor() .. "/right_hand"),
      position = maybe(vector(0.2)) }
  end
  function kinds.expression()
    return { target = name("ren"), name = "aa", weight = keyed(number, 0, 1) }
  end
  function kinds.shot()
    return { position = pick(keyed(vector, 3, 2), point()), look_at = point(), parent = maybe(actor()),
      damping = maybe(number(0, 0.3)), roll = keyed(number, -9, 9), focus = pick(nil, 2, name("cup")), aperture = 2 }
  end
  function kinds.shake()
    return { amplitude = keyed(number, 0, 3), frequency = keyed(number, 1, 9) }
  end
  function kinds.lighting()
    return { preset = pick("candle", { key = { intensity = keyed(number, 0, 3) } }), target = maybe(actor()) }
  end
  function kinds.blend_pose()
    return { target = pick(cloth(), name("mira")), steps = random(1, 8) }
  end
  function kinds.cloth_pose()
    return { target = name("flag"), file = POSE }
  end
  function kinds.param_edit()
    return pick({ target = cloth(), damping = keyed(number, 0, 9), bend = number(1e-5, 1e-2) },
      { target = cloth(), radius = keyed(number, 0.005, 0.02) },
      { target = name("flag"), tear = { row = random(3, 6), strands = maybe({ random(1, 3) }) } })
  end
  function kinds.pin()
    return { target = name("flag"), strand = random(1, 3), index = random(3, 7), point = point(),
      weight = keyed(number, 0, 1) }
  end
  function kinds.cloth_animation()
    return pick({ target = cloth(), weight = keyed(number, 0, 1) },
      { target = name("mira") .. "/arm", animation = "raise" })
  end
  function kinds.collider()
    return { shape = "sphere", radius = keyed(number, 0.05, 0.3), position = keyed(vector, 0.2, -0.3),
      parent = maybe(name("pole")), affects = affects() }
  end
  function kinds.wind()
    local confined = random(1, 2) == 1
    return { type = pick("directional", "radial", "vortex"), speed = keyed(number, 0, 9), turbulence = number(0, 1),
      gusts = number(0, 1), affects = affects(), shape = confined and "sphere" or nil, radius = confined and 2 or nil }
  end
  function kinds.subtitle()
    return { text = "Line " .. random(1, 99), speaker = maybe("Mira") }
  end
  function kinds.sound()
    return { file = VOICE, volume = keyed(number, 0, 1), offset = maybe(0.1) }
  end
  function kinds.say()
    return { target = name("ren"), text = "Come " .. random(1, 99), file = maybe(VOICE) }
  end
  function kinds.event()
    return { name = pick("bell", "knock"), data = random(1, 99) }
  end
  function kinds.marker()
    return { name = "mark " .. random(1, 1e6) }
  end
  function kinds.timeline(inner)
    local loops = random(1, 3) == 1
    return { timeline = inner(), speed = pick(1, number(0.3, 3), keyed(number, 0.5, 3)), offset = maybe(number(0, 1)),
      loop = loops, duration = loops and number(0.5, 2) or nil, origin = maybe(name(pick("deck", "mira"))),
      cast = maybe({ [name("cup")] = name("pole") }) }
  end
  return kinds, number, maybe
end

local random_clips = { make_set = make_set, SPEAKER = SPEAKER, FLAG = FLAG, KINDS = {}, made = {} }
for kind in pairs(scrim.clip) do
  random_clips.KINDS[#random_clips.KINDS + 1] = kind
end
table.sort(random_clips.KINDS)

-- The kinds that happen on one tick, and take no duration.
random_clips.MOMENTS = { blend_pose = true, event = true, marker = true }

local function as_written(object)
  return object
end

function random_clips.fields(random, kind)
  return makers(random, as_written, scrim.keys)[kind](function() return scrim.timeline({ duration = 1 }) end)
end

-- A timeline of about two seconds, with a marker "middle". `name`, if given, renames its objects.
-- `library` may stand in for scrim's `clip`, `keys` and `timeline`.
function random_clips.timeline(random, name, depth, library)
  library = library or scrim
  local kinds, number, maybe = makers(random, name or as_written, library.keys)
  local clips = { library.clip.marker({ at = number(0.5, 1), name = "middle" }) }
  depth = depth or 2
  while #clips < 4 + 4 * depth do
    local kind = random_clips.KINDS[random(1, #random_clips.KINDS + 6)] or ({ "set", "timeline" })[random(1, 2)]
    if kind ~= "timeline" or depth > 0 then
      local fields = assert(kinds[kind], "no random fields for the kind " .. kind)(function()
        return random_clips.timeline(random, name, depth - 1, library)
      end)
      fields.at = maybe({ "middle", number(-0.5, 0.5) }) or number(0, 1.5)
      if not random_clips.MOMENTS[kind] then
        fields.duration = fields.duration or maybe(number(0, 1))
        fields.hold, fields.blend = maybe(true), maybe({ number(0, 0.4), number(0, 0.4) })
      end
      clips[#clips + 1], random_clips.made[kind] = library.clip[kind](fields), true
    end
  end
  return library.timeline(clips)
end

return random_clips
