-- A puppet whose skirt is made of its own bones, and what the tests of poses and of slow motion share.
local scrim = require("scrim")
local puppet = require("puppet")

local skirted = { roots = {} }

local bones = { unpack(puppet.TAILED) }
for strand = 1, 12 do
  local x, z = math.sin(strand * math.pi / 6), math.cos(strand * math.pi / 6)
  for row = 1, 8 do
    local radius = 0.19 + 0.025 * row
    local at = { radius * x, 1.06 - 0.08 * row, radius * z }
    local parent = row > 1 and ("Skirt%d_%d"):format(strand, row - 1) or "Hips"
    bones[#bones + 1] = { ("Skirt%d_%d"):format(strand, row), parent, at, at, { 0.01, 0.01, 0.01 } }
  end
  skirted.roots[strand] = ("Skirt%d_1"):format(strand)
end

-- The flaps on its chest are spring bones, with a ball to keep them out.
skirted.path = puppet.write("skirted", bones, function(document, numbers)
  local function spring(name)
    local joints = { { node = numbers[name] }, { node = numbers[name .. "End"] } }
    return { name = name, joints = joints, colliderGroups = { 0 } }
  end
  for _, name in ipairs({ "FlapA", "FlapB" }) do
    table.insert(document.nodes, { name = name .. "End", translation = { 0, -0.1, 0.1 } })
    numbers[name .. "End"] = #document.nodes - 1
    document.nodes[numbers[name] + 1].children = { #document.nodes - 1 }
  end
  table.insert(document.extensionsUsed, "VRMC_springBone")
  document.extensions = {
    VRMC_springBone = {
      specVersion = "1.0",
      colliders = { { node = numbers.Chest, shape = { sphere = { offset = { 0, 0, 0.1 }, radius = 0.1 } } } },
      colliderGroups = { { colliders = { 0 } } },
      springs = { spring("FlapA"), spring("FlapB") },
    },
  }
end)

-- An actor named "mira" with spring bones, a ring and a branching chain of her own bones, and her skin as a collider.
function skirted.rigged(stage)
  local mira = stage:actor("mira", { model = skirted.path })
  mira:cloth("skirt", { roots = skirted.roots, links = "ring", fabric = "cotton", radius = 0.01 })
  mira:cloth("tail", { roots = { "Tail1" }, bend = 1e-5, damping = 5, body = false })
  stage:collider("skin", { shape = "skin", actor = mira, bones = { "hips", "spine", "chest" } })
  return mira
end

-- An actor named "mira" in generated layers, with hair that meets her face.
function skirted.dressed(stage)
  local mira = stage:actor("mira", { figure = { hair = "close" } })
  mira:wear("skirt", { garment = "skirt" })
  mira:wear("cape", { garment = "cape" })
  mira:wear("tail", { garment = "ponytail" })
  return mira
end

-- A script that sets the stage up and plays these clips.
function skirted.script(set_up, clips, options)
  return function(stage)
    set_up(stage)
    stage:play(scrim.timeline(clips), options)
  end
end

function skirted.open(...)
  return scrim.open(skirted.script(...))
end

-- The worst of each measure over some cloths, on this tick and so many more.
function skirted.worst(stage, cloths, ticks)
  local worst = {}
  for tick = 0, ticks or 0 do
    stage:step(math.min(tick, 1))
    for _, cloth in ipairs(cloths) do
      for name, value in pairs(cloth:measure()) do
        assert(value == value, name)
        worst[name] = math.max(worst[name] or 0, value)
      end
    end
  end
  return worst
end

-- The greatest distance between two lists of strands, once `move` has moved each point of the first.
function skirted.apart(from, to, move)
  local most = 0
  for strand, points in ipairs(from) do
    for index, point in ipairs(points) do
      local distance = ((move and move(point) or point) - to[strand][index]):length()
      most = distance <= most and most or distance
    end
  end
  return most
end

-- Each of these ticks, sought in this order on two threads, must equal straight playback on one.
function skirted.seeks_exactly(script, ticks)
  local played, hashes = scrim.open(script, { history = false, threads = 1 }), {}
  for tick = 0, math.max(unpack(ticks)) do
    played:seek(tick / 60)
    hashes[tick] = played:hash()
  end
  local sought = scrim.open(script, { threads = 2 })
  for _, tick in ipairs(ticks) do
    sought:seek(tick / 60)
    assert(sought:hash() == hashes[tick], "the hash differs on tick " .. tick)
  end
end

return skirted
