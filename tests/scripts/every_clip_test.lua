-- What must hold for every kind of clip, tried on random timelines. SCRIM_SEEDS asks for more of them.
local scrim = require("scrim")
local support = require("support")
local random_clips = require("random_clips")
local clip, expect = scrim.clip, scrim.expect

local SEEDS = tonumber(os.getenv("SCRIM_SEEDS")) or 12
local TICKS = 300

-- Plays two timelines, steers them at random, and lets the viewer's choices and the cloth have a say.
local function script_of(seed)
  return function(stage)
    local random, playbacks = support.random(seed), {}
    random_clips.make_set(stage)
    stage:on("bell", function(data) stage:find("deck"):set({ scale = 1 + data / 500, duration = 0.2 }) end)
    for index = 1, 2 do
      local options = { loop = random(1, 3) == 1, origin = ({ "deck" })[random(1, 2)] }
      playbacks[index] = stage:play(random_clips.timeline(random), options)
    end
    for _ = 1, 8 do
      stage:wait(random(0, 40) / 60)
      local index, action = random(1, 2), random(1, 8)
      local playback = playbacks[index]
      if action == 1 then
        playback:pause()
        stage:wait(stage:choose({ "Short", "Long" }) * 0.1)
        playback:resume()
      elseif action == 2 then
        playback:jump("middle")
      elseif action <= 4 then
        playback:jump(random(0, 150) / 60)
      elseif action == 5 then
        playback:stop({ blend = random(0, 3) / 10 })
        playbacks[index] = stage:play(random_clips.timeline(random))
      elseif action == 6 then
        stage:set({ time_scale = random(0, 6) / 4, duration = 0.4, blend = random(0, 2) / 10 })
      elseif action == 7 then
        stage:find("cup"):set({ position = stage:find("flag"):point(2, 2) })
      end
    end
  end
end

local function open(seed, options)
  options.choices = { { 2, after = 0.3 }, 1, { 1, after = 0.1 } }
  return scrim.open(script_of(seed), options)
end

local function observe(stage)
  local camera = stage:camera()
  return {
    hash = stage:hash(),
    camera = { camera:position(), camera:rotation(), camera:get("lens"), camera:get("focus") },
    events = stage:events(),
    active = stage:active(),
    stage = { stage:get("fade"), stage:get("time_scale") },
  }
end

scrim.test("every seek equals straight playback", function()
  local seen = {}
  for seed = 1, SEEDS do
    local straight, states = open(seed, { history = false, threads = 1 }), {}
    for tick = 0, TICKS do
      states[tick] = observe(straight)
      for _, active in ipairs(states[tick].active) do
        seen[active.kind] = true
      end
      straight:step()
    end
    local random = support.random(seed + 1000)
    local sought = open(seed, { threads = 3, checkpoint_budget = ({ 0.02, 256 })[seed % 2 + 1] })
    for _ = 1, 12 do
      local tick = random(0, TICKS - 1)
      for _, stop in ipairs({ tick, tick + 1, math.max(tick - random(1, 9), 0) }) do
        sought:seek(stop / 60)
        local place = ("seed %d, tick %d"):format(seed, stop)
        expect({ [place] = observe(sought) }).equal({ [place] = states[stop] })
      end
    end
  end
  for _, kind in ipairs(random_clips.KINDS) do
    -- What takes no time is never among the clips that apply.
    local played = random_clips.MOMENTS[kind] and random_clips.made or seen
    assert(played[kind], "no timeline played a clip of the kind " .. kind)
  end
end)

local function hashes(play)
  local stage, list = scrim.open(function(stage)
    random_clips.make_set(stage)
    play(stage)
  end), {}
  for index = 1, 6 do
    list[index] = support.at(stage, index / 2):hash()
  end
  return list
end

scrim.test("a timeline plays the same under other names with a cast, and within another", function()
  local cast = {}
  local function role(object)
    cast["the " .. object] = object
    return "the " .. object
  end
  for seed = 1, SEEDS do
    local plain, roles = random_clips.timeline(support.random(seed)), random_clips.timeline(support.random(seed), role)
    local wanted = { [seed] = hashes(function(stage) stage:play(plain) end) }
    expect({ [seed] = hashes(function(stage) stage:play(roles, { cast = cast }) end) }).equal(wanted)
    local outer = scrim.timeline({ clip.timeline({ timeline = roles, cast = cast }) })
    expect({ [seed] = hashes(function(stage) stage:play(outer) end) }).equal(wanted)
  end
end)

scrim.test("a jump on lands on the poses and the clips that watching shows", function()
  for seed = 1, SEEDS do
    local random = support.random(seed)
    local timeline, from, to = random_clips.timeline(random), random(0, 40), random(41, 150)
    local function played(jumps)
      local stage = scrim.open(function(stage)
        random_clips.make_set(stage)
        local playback = stage:play(timeline)
        stage:wait(from / 60)
        playback:jump((jumps and to or from) / 60)
      end)
      stage:seek((jumps and from or to) / 60)
      local clips = {}
      for _, active in ipairs(stage:active()) do
        -- A held subtitle that a later line ends has no time to fade in a jump.
        clips[#clips + 1] = active.kind ~= "subtitle" and ("%s %.6f"):format(active.kind, active.strength) or nil
      end
      return stage, { [seed] = clips }
    end
    local watched, wanted = played(false)
    local jumped, clips = played(true)
    expect(clips).equal(wanted)
    for _, point in ipairs({ "cup", "pole", "mira", "ren" }) do
      local function place(stage)
        local object = stage:find(point)
        return ((point == "mira" or point == "ren") and object:bone("right_hand") or object):position()
      end
      local gap = (place(jumped) - place(watched)):length()
      assert(gap < 1e-4, ("seed %d: %s is %g m from where watching puts it"):format(seed, point, gap))
    end
  end
end)

scrim.test("each kind starts at a marker, and is undone after its duration unless it holds", function()
  for _, kind in ipairs(random_clips.KINDS) do
    for _, hold in ipairs(random_clips.MOMENTS[kind] and {} or { false, true }) do
      local fields = random_clips.fields(support.random(7), kind)
      fields.at, fields.duration, fields.hold = { "go", -0.25 }, 0.25, hold
      local stage = scrim.open(function(stage)
        random_clips.make_set(stage)
        stage:play(scrim.timeline({ clip[kind](fields), clip.marker({ at = 0.5, name = "go" }) }))
      end)
      local counts = {}
      for index, tick in ipairs({ 14, 15, 29, 30, 99 }) do
        counts[index] = #support.at(stage, tick / 60):active(kind)
      end
      local after = hold and 1 or 0
      expect({ [kind] = counts, length = stage:duration() }).equal({ [kind] = { 0, 1, 1, after, after }, length = 0.5 })
    end
  end
end)
