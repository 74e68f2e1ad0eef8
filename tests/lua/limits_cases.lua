local scrim = require("scrim")
local scripts = require("scripts")

local OVER_BUDGET = "main.lua:2: the script ran more than 200 million instructions"
local OVER_CAP = "main.lua:2: the script needs more than its 512 MB of memory"

-- Printing is dear, so this spends nine tenths of the budget in a moment.
local NEARLY_SPENT = 'print(("\\n"):rep(90000))\n'

for name, code in pairs({
  ["a bare loop"] = "while true do end",
  ["a loop of tail calls"] = "local function again() return again() end again()",
  ["a loop around pcall"] = "while true do pcall(function() while true do end end) end",
  ["a pcall that is the last thing a script does"] = "return pcall(function() while true do end end)",
  ["an xpcall handler"] = "xpcall(function() while true do end end, function() while true do end end)",
  ["coroutines"] = "while true do coroutine.resume(coroutine.create(function() repeat until nil end)) end",
  ["a metamethod"] = "print(setmetatable({}, { __index = function() while true do end end }).x)",
  ["an error's __tostring"] = "error(setmetatable({}, { __tostring = function() while true do end end }))",
  ["a sort's comparison"] = "table.sort({ 1, 2 }, function() while true do end end)",
  ["a script's coroutine"] = "return function() coroutine.yield() while true do end end",
  ["a string that grows without end"] = 'local text = "" while true do text = text .. "x" end',
  ["printing without end"] = 'while true do print("again") end',
}) do
  scrim.test("the budget stops " .. name, function()
    scripts.assert_starts(scripts.failure(NEARLY_SPENT .. code), OVER_BUDGET)
  end)
end

scrim.test("nothing runs after a caught stop", function()
  local printed = scripts.play(NEARLY_SPENT .. 'pcall(function() while true do end end) print("went on")')
  scrim.expect(printed:find("went on")).equal(nil)
end)

scrim.test("a heavy set-up is within the budget", function()
  local printed = scripts.output([[
    local vec3, points, sum = require("scrim").vec3, {}, 0
    for i = 1, 100000 do points["p" .. i] = vec3(math.sin(i), i ^ 0.3, 1) * 2 + { 0, 0, 1 } end
    for _, point in pairs(points) do sum = sum + point.z end
    for i = 1, 1e7 do sum = sum + 1 end
    print(sum)]])
  scrim.expect(printed).equal("10300000")
end)

for name, code in pairs({
  ["many strings"] = 'local kept = {} for i = 1, 600 do kept[i] = ("x"):rep(1e6) .. i end',
  ["a pcall around them"] = 'local kept = {} for i = 1, 600 do pcall(function() kept[i] = ("x"):rep(1e6 + i) end) end',
  ["one huge string"] = 'local text = ("x"):rep(2e9)',
  ["one huge string in a coroutine"] = 'return function() local text = ("x"):rep(2e9) end',
}) do
  scrim.test("the cap stops " .. name, function()
    scripts.assert_starts(scripts.failure("\n" .. code), OVER_CAP)
  end)
end

scrim.test("garbage does not count against the cap", function()
  local printed = scripts.output([[
    local kept, block = {}, ("x"):rep(4e6)
    for i = 1, 100 do kept[i] = block .. i end
    for i = 1, 100 do kept[1] = block .. -i end
    for i = 1, 2e6 do end
    print(#kept)]])
  scrim.expect(printed).equal("100")
end)

for name, code in pairs({
  ["plain calls"] = "local function f() return 1 + f() end f()",
  ["calls in a coroutine"] = "return function() local function f(...) return 1 + f(1, ...) end f() end",
  ["calls through C"] = 'local function f() ("x"):gsub(".", f) end f()',
  ["metamethods"] = "print(setmetatable({}, { __index = function(t, key) return t[key] + 1 end }).x)",
  ["coroutines"] = "local function f() coroutine.wrap(f)() end f()",
}) do
  scrim.test("endless recursion by " .. name .. " is an error", function()
    scrim.expect(scripts.failure("\n" .. code))
      .equal("main.lua:2: stack overflow; does a function call itself without end?")
  end)
end

-- Where LuaJIT runs out of stack depends on the size of a frame.
scrim.test("endless recursion names its function, whatever its size", function()
  for locals = 0, 12 do
    local message = scripts.failure("\nlocal function f() " .. ("local a "):rep(locals) .. "return 1 + f() end\nf()")
    scripts.assert_starts(message, "main.lua:2: stack overflow")
  end
end)

scrim.test("deep recursion that ends is allowed", function()
  local code = "local function f(n) return n == 0 and 0 or 1 + f(n - 1) end print(f(5000))"
  scrim.expect(scripts.output(code)).equal("5000")
end)
