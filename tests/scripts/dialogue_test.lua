local scrim = require("scrim")
local support = require("support")
local clip, expect, test = scrim.clip, scrim.expect, scrim.test
local fails = support.fails

-- A silent WAV of 8,000 one-byte samples a second.
local function wav(name, seconds)
  local function word(number)
    return string.char(number % 256, math.floor(number / 256) % 256, math.floor(number / 65536), 0)
  end
  local count = seconds * 8000
  local format = "WAVEfmt " .. word(16) .. "\1\0\1\0" .. word(8000) .. word(8000) .. "\1\0\8\0"
  return support.write(name, "RIFF" .. word(36 + count) .. format .. "data" .. word(count) .. ("\128"):rep(count))
end

local function playing(clips)
  return support.playing({ lamp = {} }, clips)
end

local function lines_at(stage, seconds)
  local texts = {}
  for _, line in ipairs(support.at(stage, seconds):active("subtitle")) do
    texts[#texts + 1] = line.text
  end
  return table.concat(texts, "+")
end

test("a sound lengthens its timeline, and ends with its file", function()
  local file = wav("two.wav", 2)
  local stage = playing({ clip.sound({ at = 1, file = file, offset = 0.5 }) })
  expect(stage:duration()).near(2.5, 1e-9)
  expect(#support.at(stage, 2.48):active("sound")).equal(1)
  expect(#support.at(stage, 2.5):active("sound")).equal(0)
  expect(playing({ clip.sound({ at = 1, duration = 0.5, file = file }) }):duration()).near(1.5, 1e-9)
  expect(playing({ clip.sound({ at = 0, file = file }), duration = 1 }):duration()).near(1, 1e-9)
  expect(playing({ clip.say({ at = 0, file = file, text = ("word "):rep(40) }) }):duration()).near(2, 1e-9)
end)

test("a text lasts as long as it takes to read", function()
  local function seconds(text)
    return playing({ clip.say({ at = 0, text = text }) }):duration()
  end
  local line = "It was a long way to come for so little. "
  expect(seconds("No.")).near(1.2, 1e-9)
  expect(#line * 4 / seconds(line:rep(4))).near(15, 1.5)
  expect(60 / seconds(("雨"):rep(60))).near(6, 0.5)
  expect(playing({ clip.subtitle({ at = 0, text = line }) }):duration()).equal(seconds(line))
end)

test("a subtitle with no duration holds until the next line, however that is reached", function()
  local lines = scrim.timeline({
    clip.subtitle({ at = 0, text = "a" }),
    clip.subtitle({ at = 0, text = "b" }),
    clip.subtitle({ at = 5, duration = 1, text = "c" }),
    clip.subtitle({ at = 7, text = "d" }),
    clip.subtitle({ at = 8, text = "e" }),
  })
  local function directed(direct)
    return scrim.open(function(stage)
      local playback = stage:play(lines)
      direct(stage, playback)
      stage:wait(5)
    end)
  end
  local watched = directed(function() end)
  for _, case in ipairs({ { 60, "e" }, { 4.9, "a+b" }, { 6.5, "" }, { 5, "c" }, { 7.5, "d" } }) do
    expect(lines_at(watched, case[1])).equal(case[2])
    local jumped = directed(function(stage, playback)
      stage:wait(6)
      playback:jump(math.min(case[1], 9))
    end)
    expect(lines_at(jumped, 6)).equal(case[2])
  end
  local stopped = directed(function(stage, playback)
    stage:wait(8.5)
    playback:stop({ blend = 1 })
  end)
  expect(lines_at(stopped, 9)).equal("e")
end)

test("mistakes are told at the clip's line", function()
  local file = wav("one.wav", 1)
  fails(function() clip.subtitle({ at = 0, text = "caf\233" }) end, "text is not UTF-8 at character 4", "0xE9")
  fails(function() clip.say({ at = 0, text = "é", speaker = "\237\160\128" }) end, "speaker is not UTF-8")
  fails(function() clip.subtitle({ at = 0, text = ("é"):rep(2001) }) end, "at most 2000 characters")
  fails(function() clip.subtitle({ at = 0, text = "a\244\144\128\128" }) end, "not UTF-8 at character 2")
  fails(function() clip.subtitle({ at = 0 }) end, "text")
  fails(function() clip.sound({ at = 0 }) end, "file")
  fails(function() clip.say({ at = 0, target = "mira" }) end, "a file, a text, or both")
  fails(function() clip.say({ at = 0, text = "Hm.", offset = 1 }) end, "an offset needs a file")
  fails(function() playing({ clip.sound({ at = 0, file = file, offset = 1 }) }) end, "lasts only 1 s")
  fails(function() playing({ clip.say({ at = 0, target = "lamp", text = "Hm." }) }) end, "must be an actor")
end)

test("subtitles show on white and over a fade, in the final view alone", function()
  local function extremes(stage, fields)
    fields.width, fields.height = 480, 270
    local image, darkest, lightest = stage:render(fields), math.huge, 0
    for x = 200, 280 do
      local _, green = image:pixel(x, 238)
      darkest, lightest = math.min(darkest, green), math.max(lightest, green)
    end
    return lightest - darkest
  end
  local stage = playing({
    clip.set({ at = 0, target = "stage", environment = { 9, 9, 9 } }),
    clip.set({ at = 1, target = "stage", fade = 1 }),
    clip.subtitle({ at = 0, text = "Illuminated" }),
  })
  expect(extremes(stage, {})).at_least(0.8)
  expect(extremes(stage, { subtitles = false })).at_most(0.02)
  expect(extremes(stage, { view = "linear" })).at_most(0.02)
  expect(extremes(support.at(stage, 1), {})).at_least(0.8)
end)

test("in the example a subtitle leaves the face still, and say moves it", function()
  local stage = scrim.open("../../scripts/examples/dialogue.lua")
  local function face(seconds)
    return support.at(stage, seconds):render({ width = 160, subtitles = false })
  end
  local still = face(0)
  expect(select(2, face(0.55):difference(still))).at_most(0.01) -- Her gaze follows a man who breathes.
  expect(select(2, face(3.05):difference(still))).at_least(0.1)
end)
