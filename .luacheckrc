std = "lua54"
max_line_length = 110
read_globals = { "squall", "test", "expect", "skip" }

-- A script that drives the viewer is given the running world.
files["zones"] = { read_globals = { "world" } }
files["docs/examples"] = { read_globals = { "world" } }
files["engine/script"] = { globals = { "_G" } }
-- Definitions for the language server declare globals, and functions with no bodies.
files["docs/squall.d.lua"] = {
  globals = { "squall", "test", "expect", "skip", "world" },
  ignore = { "212", "241" },
  max_comment_line_length = false,
}
