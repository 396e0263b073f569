std = "lua54"
max_line_length = 110
self = false
read_globals = { "scene", "input", "gfx" }
globals = { "game", "camera" }
files["tests/lsp"] = { globals = { "vim" } }
