local scrim = require("scrim")
local scripts = require("scripts")
local expect = scrim.expect

scrim.test("a script has exactly these globals, and so has the code that guards it", function()
  local wanted = "_G _VERSION assert bit collectgarbage coroutine error getfenv getmetatable ipairs math next pairs "
    .. "pcall print rawequal rawget rawset require select setfenv setmetatable string table tonumber tostring type "
    .. "unpack xpcall"
  for _, globals in ipairs({ "_G", "getfenv(tostring)" }) do
    local names = scripts.output("for name in pairs(" .. globals .. ") do print(name) end")
    expect((names:gsub("\n", " "))).equal(wanted)
  end
  expect(scripts.output("print(string.dump, table.foreach)")).equal("nil\tnil")
end)

scrim.test("using a removed global says what to do", function()
  expect(scripts.failure('\ndofile("x.lua")')).equal(
    "main.lua:2: attempt to call global 'dofile' (a nil value); "
      .. 'scripts have no "dofile": use require to run another file'
  )
  assert(scripts.failure("return function() print(os.clock()) end"):find("stage:time()", 1, true))
  expect(scripts.failure('require("ffi")')).equal('main.lua:1: scripts have no "ffi": only test files have it')
  assert(scripts.failure("scrim.vec3(1, 2, 3)"):find('local scrim = require("scrim")', 1, true))
  expect(scripts.failure("oz.clock()")).equal("main.lua:1: attempt to index global 'oz' (a nil value)")
end)

scrim.test("a script may require the libraries that it has, and a test all of them", function()
  expect(scripts.output('print(require("bit").band(6, 3), require("math") == math)')).equal("2\ttrue")
  expect(require("ffi").sizeof("double")).equal(8)
  assert(io and os and debug and jit and load and dofile and string.dump)
end)

scrim.test("print reports a line at a time, of any length", function()
  local folder = scripts.write({ ["main.lua"] = 'print(1, nil, "a\\nb") print() print(("%"):rep(5000))' })
  expect((require("harness").play(folder .. "main.lua"))).equal({ "1\tnil\ta", "b", "", ("%"):rep(5000) })
end)

scrim.test("no address is shown", function()
  local printed = scripts.output([[
    local a, b = {}, function() end
    print(a, b, coroutine.create(b), a)
    print(("%d%% %s|%-10s|%s"):format(5, a, {}, setmetatable({}, { __tostring = function() return "own" end })))]])
  expect(printed).equal("table: #1\tfunction: #2\tthread: #3\ttable: #1\n5% table: #1|table: #4 |own")
  scripts.assert_starts(scripts.failure('\nlocal text = ("%p"):format({})'), "main.lua:2: scripts have no %p")
  scripts.assert_starts(scripts.failure('collectgarbage("count")'), "main.lua:1: a script may only call")
end)

scrim.test("format's own errors keep their words", function()
  expect(scripts.failure('\nlocal text = string.format("%s %d", "a", {})'))
    .equal("main.lua:2: bad argument #3 to 'format' (number expected, got table)")
end)

scrim.test("xpcall passes arguments, results, errors and yields", function()
  local printed = scripts.output([[return function()
    print(xpcall(function(a, b) coroutine.yield() return b, nil, a end, error, 1, 2))
    print(xpcall(error, function(problem) return problem.code + 1, "dropped" end, { code = 6 }))
  end]])
  expect(printed).equal("true\t2\tnil\t1\nfalse\t7")
end)

scrim.test("coroutine.wrap passes values and errors", function()
  local printed = scripts.output([[
    local step = coroutine.wrap(function(a) error({ coroutine.yield(a, nil, 3) }) end)
    print(step(1))
    print(select(2, pcall(step, "thrown"))[1], pcall(step))]])
  expect(printed).equal("1\tnil\t3\nthrown\tfalse\tcannot resume dead coroutine")
end)

scrim.test("a script that replaces globals does not break Scrim's own Lua", function()
  local code = 'local expect = require("scrim").expect type, setmetatable, error = nil expect(1).equal(2)'
  expect(scripts.failure(code)).equal("main.lua:1: expected 2, but got 1")
end)

scrim.test("the module names its version and what is misspelt", function()
  assert(scrim.version:find("^%d+%.%d+%.%d+$"))
  scripts.assert_fails(function() scrim.vce3() end, 'scrim has no "vce3"; did you mean "vec3"?')
  scripts.assert_starts(scripts.failure('require("scrim").test()'), "main.lua:1: scrim.test is only for test files")
end)
