std = "lua54"
max_line_length = 110
self = false
read_globals = { "input", "gfx" }
globals = { "game", "scene", "camera" }
files["tests/lsp"] = { globals = { "vim" } }
