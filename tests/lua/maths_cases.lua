local scrim = require("scrim")
local scripts = require("scripts")
local expect = scrim.expect

-- The same expression in a script, and here, where `math` is the C library's.
local function evaluate(expression, low, high)
  local code = ("local values = {} for i = 0, 200 do local x = %.17g + %.17g * i / 200 values[#values + 1] = %s end ")
    :format(low, high - low, expression)
  local exact = {}
  for line in scripts.output(code .. 'for _, v in ipairs(values) do print(("%.17g"):format(v)) end'):gmatch("%S+") do
    exact[#exact + 1] = tonumber(line)
  end
  return exact, assert(load(code .. "return values"))()
end

for expression, range in pairs({
  ["math.sin(x)"] = { -20, 21 }, ["math.cos(x)"] = { -20, 21 }, ["math.tan(x)"] = { -1.5, 1.4 },
  ["math.asin(x)"] = { -1, 1 }, ["math.acos(x)"] = { -1, 1 }, ["math.atan(x)"] = { -9, 8 },
  ["math.atan2(x, -2)"] = { -9, 8 }, ["math.exp(x)"] = { -9, 8 }, ["math.log(x)"] = { 0.01, 9 },
  ["math.log(x, 3)"] = { 0.01, 90 }, ["math.log10(x)"] = { 0.01, 90 }, ["math.pow(x, 1.7)"] = { 0, 9 },
  ["math.sinh(x)"] = { -3, 4 }, ["math.sinh(x * 1e-9)"] = { -3, 4 }, ["math.cosh(x)"] = { -3, 4 },
  ["math.tanh(x)"] = { -30, 40 }, ["x ^ 1.7"] = { 0, 9 },
}) do
  scrim.test(expression .. " is close to the C library's", function()
    local exact, library = evaluate(expression, range[1], range[2])
    local differs = false
    expect(#exact).equal(201)
    for index, wanted in ipairs(library) do
      expect(exact[index]).near(wanted, 4e-15 * math.abs(wanted))
      differs = differs or exact[index] ~= wanted
    end
    assert(differs or expression:find("1e-9", 1, true), "it is the C library's")
  end)
end

scrim.test("whole powers and their logarithms are whole", function()
  expect(scripts.output("print(10 ^ 15 == 1e15, 2 ^ -2, math.log10(1000) == 3, math.log(2 ^ 29, 2) == 29)"))
    .equal("true\t0.25\ttrue\ttrue")
end)

scrim.test("^ is math.pow, even between constants", function()
  local lines = {}
  for i = 1, 100 do
    lines[i] = ("assert(%g ^ 1.3 == math.pow(%g, 1.3))"):format(i / 7, i / 7)
  end
  expect(scripts.output(table.concat(lines, "\n") .. ' print("equal")')).equal("equal")
end)

-- Whole powers are exact everywhere, so plain Lua is the oracle for how these parse.
for _, body in ipairs({
  "return -2 ^ 2, 2 ^ -2, 2 ^ 3 ^ 2, -2 ^ -2 ^ 2, 2 * 3 ^ 2 * 2, (1 + 2) ^ 2, not 2 ^ 2, 1 .. 2 ^ 2",
  "return 1e+1^2, 0x1p-1^2, 0xe-2^2, .5^2, 5.^2, '3'^2, 2^'3', 1e-1-2^2, [[4]]^2",
  "local t = { 2, n = { 3 } } function t:f(x) return x end return t[1]^2, t.n[1]^2, t:f(4)^2, t:f'5'^2, #t:f{ 2^2 }*2",
  "local function f(x) return x end return f(f)(3) ^ f(2 ^ 1), f(function() return 3 ^ 2 end)() ^ 2, f({ 5 })[1] ^ 2",
  "local function f(...) return ... ^ 2, 2 ^ ... end return f(3, 4)",
  "local a, b = 2, 3 local c = a b = c ^ b if a ^ 2 > 1 then return(a)^b, 1 and(b)^2 end",
  [==[return "a^b", 'it\'s ^', "\\", [=[]]^]=], ("x^y"):match("[^x]+") --[[ ^ ]], 2 --[=[ " ]=] ^ -- '^
    3]==],
  "local é, n = 3, 0 ::again:: n = n + é ^ 2 if n < 10 then goto again end return n",
  "local t = setmetatable({}, { __pow = function(a, b) return type(a) .. type(b) end }) return t ^ 2, 2 ^ t, t ^ t",
}) do
  scrim.test("powers parse as in plain Lua: " .. body:sub(1, 40), function()
    local wanted = {}
    for index, value in ipairs({ assert(load(body))() }) do
      wanted[index] = tostring(value)
    end
    expect(scripts.output("print((function() " .. body .. "\nend)())")).equal(table.concat(wanted, "\t"))
  end)
end

scrim.test("a power of nothing names its line", function()
  scripts.assert_starts(scripts.failure("local x\nprint(2 ^ 2)\nprint(x ^ 2)"), "main.lua:3: attempt to perform")
  scripts.assert_starts(scripts.failure("local x\nprint(2 ^ 2)\nprint(2 ^ x)"), "main.lua:3: attempt to raise")
  scripts.assert_starts(scripts.failure("\nlocal x = ^ 2"), "main.lua:2: unexpected symbol near '^'")
end)

scrim.test("random starts alike in each state, and follows its seed", function()
  local code = "print(math.random(), math.random(1000), math.random(-500, 500))"
  expect(scripts.output(code)).equal(scripts.output(code))
  expect(scripts.output(code .. " math.randomseed(7) " .. code):match("\n(.*)"))
    .equal(scripts.output("math.randomseed(7) " .. code))
  assert(scripts.output("math.randomseed(7) " .. code) ~= scripts.output("math.randomseed(8) " .. code))
end)

scrim.test("random is even, and reaches both bounds", function()
  local printed = scripts.output([[
    local counts = {}
    for _ = 1, 30000 do local n = math.random(-1, 1) counts[n] = (counts[n] or 0) + 1 end
    for n, count in pairs(counts) do print(n, math.floor(count / 1000 + 0.5)) end]])
  expect(printed).equal("-1\t10\n0\t10\n1\t10")
  for _, bounds in ipairs({ "0", "3, 2", "0.2, 0.8", "0 / 0", "1 / 0" }) do
    scripts.assert_starts(scripts.failure("math.random(" .. bounds .. ")"), "main.lua:1: math.random: the bounds")
  end
end)
