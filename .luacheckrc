std = "luajit"
max_line_length = 120
exclude_files = { "build*/" }

-- Definitions only declare functions, for the language server.
files["bindings/lua/definitions"] = { unused = false, unused_args = false }
