-- What the tests of param_edit, pin and cloth_animation share.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")

local holds = {}

function holds.with(fields, more)
  for name, value in pairs(more or {}) do
    fields[name] = value
  end
  return fields
end

-- A cloth named "it" that hangs from the origin, by default one limp strand of 0.48 m.
function holds.hanging(clips, fields, set_up)
  local stage = scrim.open(function(stage)
    stage:cloth("it", holds.with({ strands = support.sheet(1, 17, 0.03), bend = 1e-6, damping = 3 }, fields))
    if set_up then
      set_up(stage)
    end
    stage:play(scrim.timeline(clips))
  end)
  return stage, stage:find("it")
end

-- The tailed puppet. "roll" and "flap" turn Tail2 and Spur by 90 degrees about Z in a second, and "leave" moves Tail1.
function holds.tailed(name, more)
  return puppet.write(name, puppet.TAILED, function(document, bone)
    local raise, forward = document.animations[3], document.animations[1]
    local function add(title, like, node, path)
      local channel = { sampler = 0, target = { node = bone[node], path = path } }
      table.insert(document.animations, { name = title, samplers = like.samplers, channels = { channel } })
    end
    add("roll", raise, "Tail2", "rotation")
    add("flap", raise, "Spur", "rotation")
    add("leave", forward, "Tail1", "translation")
    if more then
      more(document, bone)
    end
  end)
end

-- The greatest change of a point's velocity in one tick, in m/s^2, and its greatest speed.
function holds.roughness(stage, read, from, to)
  local last, last_move, sharpest, fastest = nil, nil, 0, 0
  for tick = from * 60, to * 60 do
    stage:seek(tick / 60)
    local point = read()
    local move = last and point - last
    sharpest = math.max(sharpest, last_move and (move - last_move):length() * 3600 or 0)
    fastest = math.max(fastest, move and move:length() * 60 or 0)
    last, last_move = point, move
  end
  return sharpest, fastest
end

-- `open` gets options for scrim.open. Seeks back and forth must equal straight playback.
function holds.seeks_exactly(open, seconds)
  local played, wandered, hashes = open({ history = false, threads = 1 }), open({ threads = 3 }), {}
  for tick = 0, seconds * 60 do
    played:seek(tick / 60)
    hashes[tick] = played:hash()
  end
  local random = support.random(7)
  for _ = 1, 14 do
    local tick = random(0, seconds * 60)
    scrim.expect(support.at(wandered, tick / 60):hash()).equal(hashes[tick])
  end
end

return holds
