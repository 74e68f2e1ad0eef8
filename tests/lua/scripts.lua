-- Writes scripts, plays them in fresh states, and checks what comes of it.
local harness = require("harness")

local scripts = {}
local folder_count = 0

-- Writes the files into a new folder, and gives its path with a slash at the end.
function scripts.write(files)
  folder_count = folder_count + 1
  local folder = harness.scratch_path(folder_count .. "/")
  for name, text in pairs(files) do
    local path = folder .. name
    assert(os.execute(("mkdir -p '%s'"):format(path:match("^.*/"))))
    local file = assert(io.open(path, "wb"))
    file:write(text)
    file:close()
  end
  return folder
end

-- Plays main.lua. `files` is its text, or a table of files. Gives what was printed, the error's
-- message without the folder, and the folder.
function scripts.play(files, is_trusted)
  local folder = scripts.write(type(files) == "string" and { ["main.lua"] = files } or files)
  local lines, message = harness.play(folder .. "main.lua", is_trusted)
  return table.concat(lines, "\n"), message and (message:gsub(folder:gsub("%p", "%%%0"), "")), folder
end

-- What a script prints. It must not fail.
function scripts.output(files, is_trusted)
  local printed, message = scripts.play(files, is_trusted)
  return not message and printed or error(message, 0)
end

-- A script's error. It must fail.
function scripts.failure(files, is_trusted)
  return select(2, scripts.play(files, is_trusted)) or error("the script did not fail", 2)
end

function scripts.assert_starts(text, start)
  if text:sub(1, #start) ~= start then
    error(("%q does not start with %q"):format(text, start), 2)
  end
end

-- Calls a function that must fail on the line where it is written, with a message that starts so.
function scripts.assert_fails(run, start)
  local succeeded, message = pcall(run)
  local info = debug.getinfo(run, "S")
  local wanted = ("%s:%d: %s"):format(info.source:sub(2), info.linedefined, start)
  if succeeded or message:sub(1, #wanted) ~= wanted then
    error(("%q does not start with %q"):format(succeeded and "no error" or message, wanted), 2)
  end
end

return scripts
