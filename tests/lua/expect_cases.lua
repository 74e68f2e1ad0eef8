-- These use assert, since expect is what they test.
local scrim = require("scrim")
local fails = require("scripts").assert_fails
local expect, vec3, quat = scrim.expect, scrim.vec3, scrim.quat

local function first() end
local FIRST_LINE = debug.getinfo(1, "l").currentline + 1
scrim.test("tests are declared in order, with their places", function()
  local declared = require("harness").declared
  assert(declared[1].file == debug.getinfo(1, "S").source:sub(2) and declared[1].line == FIRST_LINE)
  local count = #declared
  scrim.test("late", first)
  assert(#declared == count + 1 and declared[count + 1].name == "late" and declared[count + 1].run == first)
  fails(function() scrim.test(first) end, "scrim.test: the name must be a string")
  fails(function() scrim.test("a") end, "scrim.test: the second argument must be a function, not nil")
end)

scrim.test("equal", function()
  local loop, other_loop = {}, {}
  loop.next, other_loop.next = loop, other_loop
  expect(loop).equal(other_loop)
  expect(nil).equal(nil)
  expect({ at = vec3(1, 2, 3) }).equal({ at = { 1, 2, 3 } })
  fails(function() expect(0.1 + 0.2).equal(0.3) end, "expected 0.3, but got 0.30000000000000004")
  fails(function() expect("1").equal(1) end, 'expected 1, but got "1"')
  fails(function() expect(nil).equal(false) end, "expected false, but got nil")
  fails(function() expect({ 1 }).equal(1) end, "expected 1, but got { 1 }")
  fails(function() expect({ 1 }).equal({ 1, 2 }) end, "expected { 1, 2 }, but got { 1 }; [2] is nil, not 2")
  fails(function() expect({ a = { b = 1 } }).equal({ a = {} }) end,
    "expected { a = {} }, but got { a = { b = 1 } }; .a.b is 1, not nil")
  fails(function() expect(vec3(1, 2, 3)).equal({ 1, 2, 4 }) end, "expected { 1, 2, 4 }, but got vec3(1, 2, 3)")
  fails(function() expect(loop).equal(1) end, "expected 1, but got { next = { next = { next = { ... } } } }")
end)

scrim.test("two objects of one class are not equal for looking alike", function()
  local class = {}
  fails(function() expect(setmetatable({}, class)).equal(setmetatable({}, class)) end, "expected")
end)

scrim.test("near", function()
  expect(1).near(1.5, 0.5)
  expect(math.huge).near(math.huge, 0)
  expect(vec3(0, 3, 4)).near({ 0, 0, 0 }, 5)
  expect(quat(0, 1, 0, 0)).near(quat(0, -1, 0, 0), 0)
  fails(function() expect(1).near(2, 0.5) end, "expected 2 within 0.5, but got 1; they are 1 apart")
  fails(function() expect(1e-200).near(0, 0) end, "expected 0 within 0")
  fails(function() expect(vec3(0, 3, 4)).near(vec3(0, 0, 0), 4.5) end,
    "expected vec3(0, 0, 0) within 4.5, but got vec3(0, 3, 4); they are 5 apart")
  fails(function() expect(vec3(1, 0, 0)).near({ -1, 0, 0 }, 1) end, "expected")
  fails(function() expect(nil).near(1, 1) end, "expected 1 within 1, but got nil")
  fails(function() expect(vec3(1, 1, 1)).near(1, 9) end, "expected 1 within 9, but got vec3")
  fails(function() expect(1).near(1, -1) end, "expect: near needs a tolerance of 0 or more, not -1")
end)

scrim.test("at_most and at_least", function()
  expect(2).at_most(2).at_least(2).at_most(3).at_least(1)
  expect(vec3(1, 2, 3)).at_least({ 1, 0, 0 })
  fails(function() expect(3).at_most(2) end, "expected at most 2, but got 3")
  fails(function() expect(1).at_least(2) end, "expected at least 2, but got 1")
  fails(function() expect(vec3(1, 2, 3)).at_most({ 5, 5, 2 }) end, "expected at most { 5, 5, 2 }, but got vec3")
  fails(function() expect("1").at_most(2) end, 'expected at most 2, but got "1"')
  fails(function() expect(1).at_most(nil) end, "expect: the value to compare with must be a number or a vector")
end)

scrim.test("NaN fails every check, on either side", function()
  for _, check in ipairs({ "equal", "near", "at_most", "at_least" }) do
    for _, pair in ipairs({ { 0 / 0, 1 }, { 1, 0 / 0 }, { 0 / 0, 0 / 0 }, { vec3(0, 0 / 0, 0), { 0, 0, 0 } } }) do
      fails(function() expect(pair[1])[check](pair[2], math.huge) end, "expected")
    end
  end
end)

scrim.test("slips of the pen", function()
  fails(function() return expect(1).equal(2) end, "expected 2")
  fails(function() expect(1):equal(1) end, "expect: write .equal(...), with a dot and not a colon")
  fails(function() expect(1).equals(1) end, 'an expectation has no "equals"; did you mean "equal"?')
end)
