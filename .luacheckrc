std = "lua54"
max_line_length = 130

files["assets/plugins"] = { read_globals = { "wg" } }
-- These are only declarations.
files["assets/plugins/types"] = { globals = { "wg" }, unused_args = false, max_line_length = false }

-- It is there to replace parts of these.
files["actors/scripting/src/sandbox.lua"] = { globals = { "string", "table" } }
