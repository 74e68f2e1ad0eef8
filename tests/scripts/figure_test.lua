-- The built-in figure's options.
local scrim = require("scrim")
local support = require("support")
local expect, fails = scrim.expect, support.fails

local function cast(figures)
  return scrim.open(function(stage)
    for name, figure in pairs(figures) do
      stage:actor(name, { figure = figure })
    end
  end)
end

scrim.test("each set of options gives its own figure", function()
  local stage = cast({
    woman = { hair = "none" },
    twin = { hair = "none" },
    man = { body = "man", hair = "none" },
    sturdy = { height = 1.5, build = 1, hair = "none" },
  })
  local function height(name)
    local _, high = stage:find(name):bounds()
    return high.y
  end
  local function breadth(name)
    return stage:find(name):bone("left_upper_arm"):position().x / height(name)
  end
  expect(height("woman")).near(1.7, 0.002)
  expect(height("twin")).equal(height("woman"))
  expect(height("man")).near(1.82, 0.002)
  expect(height("sturdy")).near(1.5, 0.002)
  expect(breadth("man")).at_least(1.15 * breadth("woman"))
  expect(breadth("sturdy")).at_least(1.1 * breadth("woman"))
end)

scrim.test("a wrong option is named, with what is allowed", function()
  for _, case in ipairs({
    { { hieght = 1.6 }, 'did you mean "height"?' },
    { { height = 170 }, "height" },
    { { outfit = "sweter" }, 'did you mean "sweater"?' },
    { { skin = "pink" }, "skin" },
    { "man", "table" },
  }) do
    scrim.open(function(stage)
      fails(function() stage:actor("it", { figure = case[1] }) end, "figure", case[2])
    end)
  end
end)
