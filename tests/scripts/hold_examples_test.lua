-- The examples of param_edit, pin and cloth_animation show a problem, and then its cure.
local scrim = require("scrim")
local expect = scrim.expect

local function open(name)
  local stage = scrim.open("../../scripts/examples/" .. name .. ".lua")
  return stage, stage:find("mira")
end

scrim.test("an edit brings a cape down in a gale, and a tear leaves its end on the ground", function()
  local stage, mira = open("param_edit")
  local cape = mira:part("cape")
  local function hem_height(seconds)
    stage:seek(seconds)
    local sum = 0
    for _, strand in ipairs(cape:strands()) do
      sum = sum + strand[#strand].y / 25
    end
    return sum
  end
  expect(hem_height(1.5)).at_least(0.7)
  expect(hem_height(4.5)).at_most(0.45)
  expect(hem_height(7)).at_least(0.4)
  expect(cape:measure().torn).equal(12)
  expect(hem_height(10)).near(0.02, 0.02)
  expect(cape:measure().torn).equal(25)
end)

scrim.test("pins put a cape's edges in her hands", function()
  local stage, mira = open("pin")
  local function gap(seconds)
    stage:seek(seconds)
    local cape = mira:part("cape")
    local left = cape:point(1, 15) - mira:bone("left_hand"):position()
    local right = cape:point(25, 15) - mira:bone("right_hand"):position()
    return math.max(left:length(), right:length())
  end
  expect(gap(1.5)).at_least(0.3)
  for seconds = 4, 5.9, 0.1 do
    expect(gap(seconds)).at_most(0.005)
  end
end)

scrim.test("in her second bow the necklace stays on her chest, and the hair off her face", function()
  local stage, mira = open("cloth_animation")
  local necklace, hair = mira:part("necklace"), mira:part("hair")
  -- How far the pendant and the hair's tips are before their bones.
  local function forward(seconds)
    stage:seek(seconds)
    local function before(bone, point)
      return (point - mira:bone(bone):position()):dot(mira:bone(bone):rotation() * scrim.vec3(0, 0, 1))
    end
    local most = -1
    for _, strand in ipairs(hair:strands()) do
      most = math.max(most, before("head", strand[#strand]))
    end
    return before("upper_chest", necklace:point(2, 2)), most
  end
  local pendant = forward(0)
  local dangling, fallen = forward(1.8)
  local held, kept = forward(5.8)
  expect(dangling - pendant).at_least(0.02)
  expect(held).near(pendant, 0.006)
  expect(necklace:measure().penetration).at_most(0.002)
  expect(fallen - kept).at_least(0.1)
end)
