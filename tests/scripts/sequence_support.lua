-- What the tests of nesting, playbacks and slow motion share.
local scrim = require("scrim")
local puppet = require("puppet")
local clip = scrim.clip

local sequence = {}

-- A set that puts "box" at this x.
function sequence.put(x, fields)
  fields.target, fields.position = fields.target or "box", { x, 0, 0 }
  return clip.set(fields)
end

-- A set whose x is its own time, for this long.
function sequence.slide(seconds, fields)
  fields = fields or {}
  fields.target = fields.target or "box"
  fields.position = scrim.keys({ { 0, { 0, 0, 0 } }, { seconds, { seconds, 0, 0 } } })
  return clip.set(fields)
end

function sequence.nest(clips, fields)
  fields = fields or {}
  fields.timeline = scrim.timeline(clips)
  return clip.timeline(fields)
end

-- "mira" goes along +Z at 1 m/s, and starts again every 2 s.
function sequence.walk(fields)
  fields = fields or {}
  fields.target, fields.animation, fields.loop = fields.target or "mira", "forward", true
  return clip.animate(fields)
end

function sequence.event(at, name)
  return clip.event({ at = at, name = name })
end

-- Plays the clips on a stage with a node "box" at x = -1 and an actor "mira", and then directs the playback.
function sequence.directed(clips, direct, options)
  return scrim.open(function(stage)
    stage:node("box", { position = { -1, 0, 0 } })
    stage:actor("mira", { model = puppet.path })
    local playback = stage:play(scrim.timeline(clips), options)
    if direct then
      direct(stage, playback)
    end
  end)
end

function sequence.x(stage)
  return stage:find("box"):position().x
end

function sequence.hips(stage)
  return stage:find("mira"):bone("hips"):position().z
end

function sequence.place(name)
  return function(stage)
    return stage:find(name):position()
  end
end

-- Each event up to this time, as "name@tick".
function sequence.fired(stage, seconds)
  local list = {}
  stage:seek(seconds)
  for index, event in ipairs(stage:events()) do
    list[index] = ("%s@%d"):format(event.name, math.floor(event.time * 60 + 0.5))
  end
  return table.concat(list, " ")
end

return sequence
