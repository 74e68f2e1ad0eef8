-- After any edit, a reload equals a cold start. SCRIM_SEEDS and SCRIM_FIRST_SEED ask for other scripts.
local scrim = require("scrim")
local support = require("support")
local random_scripts = require("random_scripts")

local SEEDS, FIRST_SEED = tonumber(os.getenv("SCRIM_SEEDS")) or 3, tonumber(os.getenv("SCRIM_FIRST_SEED")) or 1
local EDITS, TICKS = 10, 150
local CLOTHS = { "flag", "mira/arm", "lining", "bib", "sash", "tail", "tag", "ren/leg" }

-- With no checkpoints it has nothing to inherit, and solves all cloth together from the start. It is reloaded only so
-- that bodies are not fitted again and again.
local cold = scrim.open(support.write("cold.lua", "return function() end"), { checkpoint_budget = 0, threads = 1 })

-- The hash of each tick, or nil if the script has a mistake.
local function play_cold(script)
  support.write("cold.lua", random_scripts.source(script))
  local played, hashes = pcall(function()
    assert(support.at(cold, 0):reload())
    cold:seek(TICKS / 60)
    local list = {}
    for tick = 0, TICKS do
      list[tick] = support.at(cold, tick / 60):hash()
    end
    return list
  end)
  return played and hashes or nil
end

local function until_it_plays(make)
  for _ = 1, 100 do
    local script = make()
    local hashes = play_cold(script)
    if hashes then
      return script, hashes
    end
  end
  error("no random script plays")
end

-- Reading one cloth first leaves the parts on different ticks.
local function look(stage, random, tick)
  local cloth = support.at(stage, random(0, TICKS) / 60):find(CLOTHS[random(1, #CLOTHS)])
  if cloth then
    cloth:measure()
  end
  cloth = support.at(stage, tick / 60):find(CLOTHS[random(1, #CLOTHS)])
  if cloth then
    cloth:measure()
  end
  return stage:hash()
end

scrim.test("a reload equals a cold start, before, at and after the playhead", function()
  local felt, spared = 0, 0
  for seed = FIRST_SEED, FIRST_SEED + SEEDS - 1 do
    local random = support.random(seed)
    local script, hashes = until_it_plays(function() return random_scripts.make(random) end)
    local path = support.write("scene.lua", random_scripts.source(script))
    local stage = scrim.open(path, { threads = 1, checkpoint_budget = seed % 3 == 0 and 0.05 or 256 })
    for edit = 0, EDITS do
      local playhead, last = random(0, TICKS), hashes[TICKS]
      stage:seek(playhead / 60)
      if edit > 0 then
        script, hashes = until_it_plays(function() return random_scripts.edit(random, script) end)
        support.write("scene.lua", random_scripts.source(script))
        assert(stage:reload())
      end
      local solved = stage:stats().cloth_ticks
      local function check(tick, hash)
        assert(hash == hashes[tick], ("seed %d, edit %d: tick %d differs from a cold start"):format(seed, edit, tick))
      end
      check(playhead, stage:hash())
      spared = spared + (stage:stats().cloth_ticks - solved < playhead - 48 and 1 or 0)
      felt = felt + (hashes[TICKS] ~= last and 1 or 0)
      for _, tick in ipairs({ random(playhead, TICKS), random(0, playhead), TICKS }) do
        check(tick, look(stage, random, tick))
      end
    end
    scrim.expect(support.at(scrim.open(path), TICKS / 60):hash()).equal(hashes[TICKS])
  end
  scrim.expect(felt).at_least(SEEDS * EDITS / 10)
  scrim.expect(spared).at_least(SEEDS * EDITS / 10)
end)
