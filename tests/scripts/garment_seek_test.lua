-- A garment's pins and its wearer's body come back with a checkpoint too.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")

local LAST_TICK = 110

local function script(stage)
  local actor = stage:actor("mira", { model = puppet.path })
  local cape = actor:wear("cape", { garment = "cape", warm_up = 0.1 })
  stage:play(scrim.timeline({
    scrim.clip.animate({ target = "mira", animation = "sideways" }),
    scrim.clip.animate({ at = 0.2, target = "mira", animation = "raise", blend = 0.3 }),
    -- A jump on every tick, so that one follows a checkpoint wherever they lie.
    scrim.clip.set({ at = 0.5, target = "mira", position = scrim.keys({ { 0, { 0, 0, 0 } }, { 1, { 0, 0, 90 } } }) }),
  }))
  stage:wait(1.55)
  cape:set({ visible = false, duration = 0.1 })
end

scrim.test("every seek in a cape equals straight playback", function()
  local played, hashes = scrim.open(script, { history = false }), {}
  for tick = 0, LAST_TICK do
    hashes[tick] = support.at(played, tick / 60):hash()
  end
  local scrubbed, random = scrim.open(script), support.random(1)
  for _ = 1, 25 do
    local tick = random(0, LAST_TICK)
    scrim.expect(support.at(scrubbed, tick / 60):hash()).equal(hashes[tick])
  end
end)
