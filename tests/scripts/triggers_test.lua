-- Triggers' callbacks, in a world and on a stage. tests/core/collision checks their pairing under random edits.
local scrim = require("scrim")
local support = require("support")
local clip, keys, expect, fails = scrim.clip, scrim.keys, scrim.expect, support.fails

-- Gives a function that makes triggers, and one that gives and forgets what they have told.
local function recorder(space, stamp)
  local words = {}
  local function note(sign)
    return function(trigger, other, reason)
      local ending = (reason and ":" .. reason or "") .. (stamp and stamp() or "")
      words[#words + 1] = sign .. trigger.name .. other.name .. ending
    end
  end
  return function(name, x, fields)
    fields = fields or {}
    local on_enter = fields.on_enter
    fields.shape, fields.trigger, fields.position = "box", true, { x, 0, 0 }
    fields.on_stay, fields.on_exit = fields.on_stay and note("="), note("-")
    fields.on_enter = function(trigger, other)
      note("+")(trigger, other)
      return on_enter and on_enter(other)
    end
    return space:collider(name, fields)
  end, function()
    local text = table.concat(words, " ")
    words = {}
    return text
  end
end

local function ball(space, name, x, layer)
  return space:collider(name, { shape = "sphere", radius = 0.1, position = { x, 0, 0 }, layer = layer })
end

local function thin()
  return { size = { 0, 1, 1 } }
end

scrim.test("each enter gets one exit, which says why", function()
  local world = scrim.world()
  local trigger, told = recorder(world)
  local zone, x = trigger("A", 0, { on_stay = true }), ball(world, "x", 0)
  local function after(object, fields)
    object:set(fields)
    world:update()
    return told()
  end
  expect(told()).equal("")
  expect({ after(x, {}), after(zone, { size = { 3, 3, 3 } }) }).equal({ "+Ax", "=Ax" })
  expect({ after(x, { position = { 5, 0, 0 } }), after(zone, { scale = 4 }) }).equal({ "-Ax:left", "+Ax" })
  expect({ after(x, { visible = false }), after(x, { visible = true }) }).equal({ "-Ax:disabled", "+Ax" })
  zone:remove()
  expect({ told(), after(x, {}), zone.name }).equal({ "-Ax:removed", "", "A" })
end)

scrim.test("a fast body meets thin triggers in the order of its way, unless it teleports", function()
  local world = scrim.world()
  local trigger, told = recorder(world)
  local x = ball(world, "x", 50)
  trigger("A", -1, thin())
  trigger("B", 1, thin())
  world:update()
  x:set({ position = { -50, 0, 0 } })
  world:update()
  expect(told()).equal("+Bx -Bx:left +Ax -Ax:left")
  x:set({ position = { 50, 0, 0 }, teleport = true })
  world:update()
  expect(told()).equal("")
  x:set({ position = { 0, 0, 0 }, teleport = true })
  x:set({ position = { -50, 0, 0 } })
  world:update()
  expect(told()).equal("+Ax -Ax:left")
end)

scrim.test("what rides on a turning parent is swept along its arc, and not along the chord", function()
  for depth = 1, 2 do
    local world = scrim.world()
    local trigger, told = recorder(world)
    local arm = ball(world, "arm", 0)
    local hand = depth == 1 and arm or ball(world, "hand", 1.5)
    local _ = depth == 2 and hand:set({ parent = arm })
    ball(world, "x", depth == 1 and 2 or 0.5):set({ parent = hand, radius = 0.01 })
    trigger("arc", 0, { size = { 0.02, 0.02, 0.02 } }):set({ position = { math.sqrt(3), 1, 0 } })
    trigger("chord", 0, { size = { 0.02, 0.02, 0.02 } }):set({ position = { 1.8, 0.2, 0 } })
    world:update()
    arm:set({ rotation = { 0, 0, 90 } })
    world:update()
    expect(told()).equal("+arcx -arcx:left")
  end
end)

scrim.test("what a callback removes exits all that held it, and enters nothing more", function()
  local world = scrim.world()
  local trigger, told = recorder(world)
  trigger("A", 0)
  local x = ball(world, "x", 0)
  world:update()
  trigger("B", 0, { on_enter = x.remove })
  trigger("C", 0, { on_enter = x.remove })
  world:update()
  expect(told()).equal("+Ax +Bx -Ax:removed -Bx:removed")
end)

scrim.test("a callback's error reaches the caller, and loses no other event", function()
  local world = scrim.world()
  local trigger, told = recorder(world)
  local function update() world:update() end
  trigger("A", 0, { on_enter = update })
  trigger("B", 0)
  ball(world, "x", 0)
  fails(update, "cannot update its own world")
  world:update()
  expect(told()).equal("+Ax +Bx")
end)

scrim.test("no callback runs when a world or a stage is collected", function()
  local world, stage_told = scrim.world(), nil
  local trigger, told = recorder(world)
  trigger("A", 0)
  ball(world, "x", 0)
  world:update()
  local alive = setmetatable({ world }, { __mode = "v" })
  alive[2] = scrim.open(function(stage)
    trigger, stage_told = recorder(stage)
    trigger("B", 0)
    ball(stage, "y", 0)
  end)
  world, trigger = nil, nil -- luacheck: ignore 311
  collectgarbage()
  collectgarbage()
  expect({ next(alive) == nil, told(), stage_told() }).equal({ true, "+Ax", "+By" })
end)

-- Plays a script, scrubbing on the way, and gives what its triggers told, each word with its tick.
local function staged(script)
  local trigger, told
  local stage = scrim.open(function(stage)
    trigger, told = recorder(stage, function()
      return ("@%d"):format(stage:time() * 60 + 0.5)
    end)
    script(stage, trigger)
  end)
  for _, seconds in ipairs({ 0.5, 0, 1.25, 0.25, 9, 1 }) do
    stage:seek(seconds)
    stage:overlap({ shape = "sphere", radius = 9 })
  end
  return told()
end

local function travel(from, to, seconds, fields)
  fields.target, fields.position = "x", keys({ { 0, { from, 0, 0 } }, { seconds, { to, 0, 0 } } })
  return scrim.timeline({ clip.set(fields) })
end

scrim.test("a stage's triggers fire once, on the tick of the touch, whatever the playhead does", function()
  expect(staged(function(stage, trigger)
    trigger("A", 1.005)
    ball(stage, "x", 0)
    stage:play(travel(0, 2, 2, {}))
  end)).equal("+Ax@25 -Ax:left@97")
end)

scrim.test("they go on past the end, while keys that hold still move a collider", function()
  expect(staged(function(stage, trigger)
    trigger("A", 0)
    ball(stage, "x", 0):set({ position = keys({ { 0, { 0, 0, 0 } }, { 1, { 1.1, 0, 0 } } }) })
  end)).equal("+Ax@0 -Ax:left@33")
end)

scrim.test("they notice the script's changes on the same tick, and stay once a tick", function()
  expect(staged(function(stage, trigger)
    trigger("A", 0, { on_stay = true })
    local x = ball(stage, "x", 0.9)
    stage:wait(1)
    for _, fields in ipairs({
      { position = { 0, 0, 0 } },
      { radius = 0.2 },
      { visible = false },
      { visible = true },
    }) do
      x:set(fields)
      stage:wait()
    end
    x:remove()
  end)).equal("+Ax@60 =Ax@61 =Ax@62 -Ax:disabled@62 +Ax@63 =Ax@64 -Ax:removed@64")
end)

scrim.test("on a stage a jump of over a metre is a teleport, unless its clip says otherwise", function()
  local function crossing(metres_a_tick, teleport)
    return staged(function(stage, trigger)
      trigger("A", 10.5 * metres_a_tick, thin())
      ball(stage, "x", 0)
      stage:play(travel(0, 60 * metres_a_tick, 1, { teleport = teleport }))
    end)
  end
  expect({ crossing(0.9), crossing(3), crossing(3, false) }).equal({ "+Ax@11 -Ax:left@11", "", "+Ax@11 -Ax:left@11" })
end)

scrim.test("a blade that swings through a thin trigger within one tick is noticed", function()
  expect(staged(function(stage, trigger)
    trigger("A", 1.5, { size = { 0.02, 0.02, 0 } })
    stage:node("arm", { rotation = { 0, -19, 0 } })
    stage:collider("x", { parent = "arm", shape = "sphere", position = { 1.5, 0, 0 }, radius = 0.01 })
    stage:play(scrim.timeline({ clip.set({ at = 1, target = "arm", rotation = { 0, 19, 0 } }) }))
  end)).equal("+Ax@60 -Ax:left@60")
end)

scrim.test("a stage's layer rules can change, and a callback can wait or remove", function()
  expect(staged(function(stage, trigger)
    stage:set({ layers = { "zone", "ghost" }, ignore = { { "ghost", "zone" } } })
    trigger("A", 0, { layer = "zone" })
    ball(stage, "x", 0, "ghost")
    stage:play(scrim.timeline({ clip.set({ at = 1, duration = 1, target = "stage", ignore = {} }) })):wait()
    local function take(other)
      other:remove()
      stage:wait(1)
      ball(stage, "y", 0, "ghost"):set({ layer = "default" })
    end
    trigger("B", 0, { on_enter = take })
    trigger("C", 0)
    stage:wait(0.5)
    stage:find("B"):remove()
  end)).equal("+Ax@60 -Ax:disabled@120 +Bx@120 -Bx:removed@120 +Ay@180 +Cy@180")
end)

scrim.test("callbacks that set each other off cannot keep a tick from ending", function()
  local enters = 0
  scrim.open(function(stage)
    local x = ball(stage, "x", 0)
    stage:collider("A", {
      shape = "box",
      trigger = true,
      on_enter = function()
        enters = enters + 1
        x:set({ visible = false })
      end,
      on_exit = function()
        x:set({ visible = true })
      end,
    })
    stage:wait(1)
  end):skip()
  expect(enters).equal(61)
end)
