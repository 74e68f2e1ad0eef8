-- `cast` and `origin`: one timeline, played by others in another place.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local S = require("sequence_support")
local clip, keys, expect, fails, follows = scrim.clip, scrim.keys, scrim.expect, support.fails, support.follows
local put, nest, place = S.put, S.nest, S.place

local BALCONY = { position = { 10, 3, 0 }, rotation = { 0, 90, 0 } }

scrim.test("a cast renames at once, through each level, and leaves the timeline as it was", function()
  local pair = scrim.timeline({ put(1, { target = "he" }), put(2, { target = "she" }), put(3, { target = "hen" }) })
  local stage = scrim.open(function(stage)
    for _, name in ipairs({ "he", "she", "hen", "ren", "ann" }) do
      stage:node(name)
    end
    stage:play(scrim.timeline({ clip.timeline({ timeline = pair, cast = { he = "lead" } }) }),
      { cast = { lead = stage:find("ren"), she = "ann", he = "nobody" } })
    stage:wait(1)
    stage:play(pair, { cast = { he = "she", she = "he" } })
    stage:wait(1)
    stage:play(pair)
  end)
  local function all()
    local list = {}
    for index, name in ipairs({ "he", "she", "hen", "ren", "ann" }) do
      list[index] = stage:find(name):position().x
    end
    return list
  end
  follows(stage, all, { { 0, { 0, 0, 3, 1, 2 } }, { 1, { 2, 1, 3, 1, 2 } }, { 2, { 1, 2, 3, 1, 2 } } })
end)

scrim.test("it reaches every field that names an object, and no other text", function()
  local stage = scrim.open(function(stage)
    stage:actor("ren", { model = puppet.path }):wear("cloak", { garment = "cape" })
    stage:node("cup")
    stage:play(scrim.timeline({
      clip.shot({ parent = "he", look_at = keys({ { 0, "he/head" }, { 1, { "he/head", { 0, 1, 0 } }, "step" } }) }),
      clip.move({ duration = 1, target = "it", path = { "he", { "he/head", { 0, 1, 0 } } } }),
      clip.wind({ affects = { target = { "he" }, type = "he" } }),
      clip.set({ target = "he/cape", damping = 3 }),
      clip.event({ name = "he", data = { target = "he" } }),
    }), { cast = { he = "ren", ["he/cape"] = "ren/cloak", it = "cup", step = "wrong" } })
  end)
  local shot, set = stage:active("shot")[1], stage:active("set")[1]
  expect({ shot.parent, shot.look_at, set.target }).equal({ "ren", "ren/head", "ren/cloak" })
  expect(stage:active("wind")[1].affects).equal({ target = { "ren" }, type = "he" })
  expect({ stage:events()[1].name, stage:events()[1].data }).equal({ "he", { target = "he" } })
  follows(stage, place("cup"), { { 1, { 0, 2.56, 0 } } })
end)

local function on_balcony(clips, more)
  return scrim.open(function(stage)
    stage:node("balcony", BALCONY)
    stage:node("box", { position = { 10, 3, 4 } })
    stage:actor("mira", { model = puppet.path })
    stage:node("hat", { parent = "mira" })
    stage:play(scrim.timeline(clips), { origin = "balcony" })
    if more then
      more(stage)
    end
  end)
end

scrim.test("an origin places and turns sets and their travel, but not what has a parent", function()
  local stage = on_balcony({
    clip.set({ target = "mira", position = { 0, 0, 2 }, rotation = { 0, 0, 0 } }),
    S.walk({ root_motion = true }),
    clip.set({ target = "hat", position = { 0, 2, 0 } }),
    clip.set({ target = "box", position = { 0, 0, 2 }, blend = 2 }),
  })
  follows(stage, place("hat"), { { 0, { 12, 5, 0 } }, { 3, { 15, 5, 0 } } })
  follows(stage, place("box"), { { 1, { 11, 3, 2 } } })
end)

scrim.test("and moves, their headings, and where a thing is put down", function()
  local stage = on_balcony({
    clip.move({ duration = 2, target = "mira", path = { { 0, 0, 0 }, { 0, 0, 4 } }, face = true }),
    clip.move({ duration = 2, target = "box", path = { { 0, 0, 2 } } }),
    clip.move({ at = 3, duration = 1, target = "box", path = { "mira" } }),
    clip.attach({ at = 1, target = "hat", parent = "stage", position = { 0, 0, -1 } }),
  })
  follows(stage, place("mira"), { { 1, { 12, 3, 0 }, 1e-4 } })
  follows(stage, function() return stage:find("mira"):rotation() * scrim.vec3(0, 0, 1) end, { { 1, { 1, 0, 0 } } })
  follows(stage, place("box"), { { 1, { 11, 3, 2 }, 1e-4 }, { 4, { 14, 3, 0 } } })
  follows(stage, place("hat"), { { 1, { 9, 3, 0 } } })
end)

scrim.test("and where a look and a reach go", function()
  local stage = on_balcony({
    clip.set({ target = "mira", position = { 0, 0, 0 }, rotation = { 0, 0, 0 } }),
    clip.reach({ target = "mira/left_hand", point = { 0.3, 1.3, 0.3 } }),
    clip.look_at({ target = "mira", point = { 50, 1.56, 50 } }),
  })
  local mira = stage:find("mira")
  expect(mira:bone("left_hand"):position()).near({ 10.3, 4.3, -0.3 }, 1e-3)
  expect(mira:bone("head"):rotation() * scrim.vec3(0, 0, 1)).near({ math.sqrt(0.5), 0, -math.sqrt(0.5) }, 0.01)
end)

scrim.test("a scene that is turned by its origin gives the same picture, rim light and all", function()
  local function picture(origin)
    return scrim.open(function(stage)
      stage:set({ environment = { 0, 0, 0 } })
      stage:node("balcony", BALCONY)
      stage:actor("mira", { model = puppet.path })
      stage:play(scrim.timeline({
        clip.set({ target = "mira", position = { 0, 0, 0 }, rotation = { 0, 20, 0 } }),
        clip.shot({ position = { 0, 1, 3 }, look_at = { 0, 1, 0 } }),
        clip.lighting({ preset = { rim = { intensity = 3, direction = { 1, 0, -0.3 } } } }),
      }), { origin = origin })
    end):render({ width = 64, samples = 1 })
  end
  local plain = picture(nil)
  expect(plain:mean()).at_least(0.003)
  expect((plain:difference(picture("balcony")))).at_most(2e-4)
end)

scrim.test("what is set in a moving origin goes with it, and stays where a removed one was", function()
  local clips = { put(1, {}), clip.move({ duration = 1, target = "mira", path = { { 0, 0, 4 } } }) }
  local stage = on_balcony(clips, function(stage)
    stage:wait(2)
    stage:find("balcony"):set({ position = keys({ { 0, { 0, 0, 0 } }, { 4, { 0, 4, 0 } } }) })
    stage:wait(2)
    stage:find("balcony"):remove()
  end)
  follows(stage, place("box"), { { 1, { 10, 3, -1 } }, { 3, { 0, 1, -1 } }, { 9, { 0, 2, -1 } } })
  follows(stage, place("mira"), { { 3, { 4, 1, 0 } } })
end)

scrim.test("a nested timeline keeps the origin around it, or names its own through the cast", function()
  local stage = on_balcony({
    nest({ put(1, { target = "mira" }) }),
    nest({ nest({ put(2, {}) }, { origin = "she/head" }) }, { at = 1, cast = { she = "mira" } }),
    nest({ put(7, {}) }, { at = 2, origin = "stage" }),
  })
  follows(stage, place("box"), { { 1, { 12, 4.56, -1 } }, { 2, { 7, 0, 0 } } })
end)

scrim.test("an origin that is a bone is followed as it is animated", function()
  local stage = S.directed({ S.walk(), nest({ put(2, {}) }, { origin = "mira/hips" }) })
  follows(stage, place("box"), { { 1.5, { 2, 1, 1.5 } } })
end)

scrim.test("a timeline that moves its own origin is set where that first was", function()
  local stage = scrim.open(function(stage)
    stage:node("box", BALCONY)
    stage:play(scrim.timeline({ put(1, {}), put(2, { at = 1 }) }), { origin = "box" })
  end)
  follows(stage, place("box"), { { 0, { 10, 3, -1 } }, { 1, { 10, 3, -2 } } })
end)

scrim.test("two that are set in each other's space come out the same whichever is read first", function()
  local function read(first, second)
    local stage = support.playing({ a = {}, b = { position = { 0, 5, 0 } } }, {
      nest({ put(1, { target = "a" }) }, { origin = "b" }), nest({ put(2, { target = "b" }) }, { origin = "a" }),
    })
    stage:step()
    local places = { [first] = stage:find(first):position() }
    places[second] = stage:find(second):position()
    return places
  end
  expect(read("a", "b")).equal(read("b", "a"))
end)

scrim.test("mistakes in a cast or an origin are named", function()
  local timeline = scrim.timeline({})
  local function playing(run)
    return scrim.open(function(stage)
      stage:node("balcony")
      run(stage)
    end)
  end
  fails(function() playing(function(s) s:play(timeline, { cast = { "ren" } }) end) end, "cast must be a table such as")
  fails(function() clip.timeline({ timeline = timeline, cast = { he = 1 } }) end, "in cast, he must be")
  fails(function() playing(function(s) s:play(timeline, { origin = "balkony" }) end) end, "in origin", '"balcony"?')
  fails(function() S.directed({ clip.timeline({ timeline = timeline, origin = "bx" }) }) end, 'did you mean "box"')
end)
