-- Drives `trogc lsp` through Neovim's own client, set up by the manual's lines, in a copy of Quest.
local PATIENCE_MILLISECONDS = 30000

local function expect(found, wanted)
    if not vim.deep_equal(found, wanted) then
        error(("expected %s, found %s"):format(vim.inspect(wanted), vim.inspect(found)), 2)
    end
end

local function expect_within(text, part)
    if not text:find(part, 1, true) then
        error(("expected %q in %q"):format(part, text), 2)
    end
end

local function set_up()
    local manual = table.concat(vim.fn.readfile(vim.env.TROG_ROOT .. "/docs/manual/text-editors.md"), "\n")
    local new, old = manual:match("```lua\n(.-)```.-```lua\n(.-)```")
    assert(load(vim.fn.has("nvim-0.11") == 1 and new or old))()
    vim.cmd("filetype on | set hidden noswapfile")
end

local function open(path)
    vim.cmd("edit! " .. vim.fn.fnameescape(path))
    assert(vim.wait(PATIENCE_MILLISECONDS, function()
        local _, client = next((vim.lsp.get_clients or vim.lsp.get_active_clients)())
        return client and client.initialized and vim.lsp.buf_is_attached(0, client.id)
    end), "the server did not start")
end

local function text()
    return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

-- Finds or, with `new`, replaces the first `old`. The cursor goes to the "|" in either.
local function go(old, new)
    local whole = text()
    local first, last = whole:find(old:gsub("|", ""), 1, true)
    assert(first, "no " .. old)
    local marked = whole:sub(1, first - 1) .. (new or old) .. whole:sub(last + 1)
    if new then
        vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(marked:gsub("|", ""), "\n", { plain = true }))
    end
    local lines = vim.split(marked:match("^[^|]*"), "\n", { plain = true })
    vim.o.virtualedit = "onemore"
    vim.api.nvim_win_set_cursor(0, { #lines, #lines[#lines] })
end

local function ask(method, more)
    local parameters = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
    parameters.range = { start = parameters.position, ["end"] = parameters.position }
    local answers = vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, PATIENCE_MILLISECONDS)
    local _, answer = next(answers)
    answer = answer or {}
    return answer.result, (answer.error or answer.err or {}).message
end

local function expect_problems(wanted, buffer)
    local found
    vim.wait(PATIENCE_MILLISECONDS, function()
        found = vim.tbl_map(function(problem)
            local line = vim.api.nvim_buf_get_lines(problem.bufnr, problem.lnum, problem.lnum + 1, false)[1]
            local code = problem.code or problem.user_data.lsp.code
            return code .. " " .. (line or ""):sub(problem.col + 1, problem.end_col)
        end, vim.diagnostic.get(buffer))
        return vim.deep_equal(found, wanted)
    end)
    expect(found, wanted)
end

local function places(locations)
    return vim.tbl_map(function(location)
        return location.uri:match("[^/]*$") .. ":" .. location.range.start.line + 1
    end, locations)
end

-- Types `new` in place of `old`, and checks what is offered, and what is not.
local function expect_completion(old, new, wanted, unwanted)
    local before = vim.api.nvim_buf_get_lines(0, 0, -1, true)
    go(old, new)
    local offered = {}
    for _, item in ipairs(ask("completion")) do
        offered[item.label] = item
    end
    for _, label in ipairs(wanted) do
        assert(offered[label], new .. " lacks " .. label .. ": " .. vim.inspect(vim.tbl_keys(offered)))
    end
    for _, label in ipairs(unwanted) do
        assert(not offered[label], new .. " offers " .. label)
    end
    if wanted[1] then
        vim.lsp.util.apply_text_edits({ offered[wanted[1]].textEdit }, vim.fn.bufnr(), "utf-16")
    end
    local completed = text()
    vim.api.nvim_buf_set_lines(0, 0, -1, true, before)
    return completed
end

local function expect_fix(old, slip, problem)
    local before = text()
    go(old, slip)
    expect_problems({ problem })
    vim.lsp.util.apply_workspace_edit(ask("codeAction", { context = { diagnostics = {} } })[1].edit, "utf-16")
    expect(text(), before)
    expect_problems({})
end

local function finds_and_fixes_slips()
    open("Scripts/health.lua")
    go('self:play("hurt")', 'assert("é😀") self:play("hurt")')
    expect_fix('play("hurt")', 'play("hu|tr")', 'unknown-sound "hutr"')
    expect_fix("story.notice", "story.not|cie", "nil-value notcie")
    expect_fix("lib.story", "lib.st|ry", 'missing-file "lib.stry"')
    go("if name ==", "if name = ")
    expect_problems({ "lua-syntax =" })
    go("if name = ", "if name ==")
    open("Objects/Machines/Gate.TOF")
    expect_fix("frame_size", "fram|e_sise", "unknown-key frame_sise")
    expect_fix("Art/gate.png", "Art/ga|et.png", 'missing-file "../../Art/gaet.png"')
    expect_fix("static", "stat|ik", "bad-choice statik")
end

local function sees_other_files()
    open("Scripts/gate.lua")
    open("Objects/Machines/Gate.TOF")
    go("animation rise", "animation lift")
    expect_problems({ 'unknown-animation "rise"' }, vim.fn.bufnr("gate.lua"))
    go("animation lift", "animation rise")
    expect_problems({})
    os.rename("Audio/gate.wav", "Audio/away")
    expect_problems({ 'missing-file "../../Audio/gate.wav"' })
    os.rename("Audio/away", "Audio/gate.wav")
    expect_problems({})
    open("Objects/New one.TOF")
    expect(expect_completion("", "tro|", { "troglodyte object 2" }, {}), "troglodyte object 2")
    go("", "troglodyte object 2\nnmae = Bat")
    expect_problems({ "unknown-key nmae" })
    vim.cmd("bwipeout!")
end

local function completes_scripts()
    open("Scripts/lever.lua")
    local line = 'self:play("pull")'
    expect_within(expect_completion(line, 'self:play("p|")', { "pull" }, { "rumble" }), line)
    expect_completion(line, 'game.go("|', { "Cave", "Village" }, { "Gem" })
    expect_completion(line, 'kit.axis("|")', { "left", "jump" }, { "Cave" })
    expect_completion(line, 'self.state = "|"', { "pulled" }, { "pull" })
    expect_completion(line, "self.|", { "opens", "x" }, { "speed", "hearts", "play" })
    expect_completion(line, "other:|", { "send" }, { "x" })
    expect_completion(line, "game.vars.|", { "hearts", "taken" }, { "opens" })
    expect_completion(line, "kit.|", { "is_hero", "FULL_HEARTS" }, { "notice", "x" })
    expect_completion(line, "scene.sp|", { "spawn" }, { "go" })
    expect_completion(line, "o|", { "other", "kit", "game", "while" }, { "spawn" })
    expect_completion(line, 'require("|")', { "lib.menu" }, { "lever" })
    expect_completion(line, 'gfx.text("a", 1, 1, { | })', { "align" }, { "kit" })
    expect_completion(line, "-- self.|", {}, { "x" })
    expect_completion("return lever", "function lever.|\nreturn lever", { "update" }, { "x" })
    expect_completion("return lever", "o|\nreturn lever", { "lever" }, { "other" })
end

local function completes_sources()
    open("Scenes/Village.TSF")
    local line = "object Hut { id = 1; at = 112 164 }"
    expect_completion(line, "|", { "object", "tiles" }, { "grid", "number" })
    expect_completion(line, "object |", { "Warp" }, { "Slime" })
    expect_completion(line, "object Warp { id = 1; |", { "at", "var" }, { "object" })
    expect_completion(line, "object Warp { var | }", { "needs_key" }, { "hearts", "speed" })
    expect_completion(line, "object Warp { flip_x = | }", { "true" }, { "at" })
    expect_completion('var to = "Hut"', 'var to = "|"', { "Shrine" }, { "Gem" })
    expect_completion("= top_down", "= |", { "isometric" }, { "true" })
    expect_completion("../Audio/village.ogg", "../|", { "Audio/" }, { "Quest.TPF" })
    expect_within(expect_completion('"../Audio/village.ogg"', "../Audio/sh|", { "../Audio/shrine.ogg" }, {}),
        'file = "../Audio/shrine.ogg";')
end

local function navigates()
    open("Scenes/Village.TSF")
    go('var to = "H|ut"')
    expect(places(ask("definition")), { "Hut.TSF:4" })
    go("object H|ut")
    expect(places(ask("definition")), { "Hut.TOF:4" })
    go("Machines/W|arp.TOF")
    expect(places(ask("definition")), { "Warp.TOF:1" })
    go("orien|tation")
    expect_within(ask("hover").contents.value, "platform | top_down")
    open("Scripts/lever.lua")
    go('send("op|en")')
    expect(places(ask("references", { context = { includeDeclaration = true } })),
        { "brazier.lua:19", "gate.lua:34", "lever.lua:14", "stairs.lua:38" })
    go("kit.is_|hero")
    expect(places(ask("definition")), { "hero_kit.lua:4" })
    go("is_hero(oth|er)")
    expect(places(ask("definition")), { "lever.lua:6" })
    go("scene.f|ind")
    expect_within(ask("hover").contents.value, "scene.find(name: string?): Object?")
    open("Scripts/warp.lua")
    go("vars.arr|ival")
    expect_within(ask("hover").contents.value, "# the Marker at which the hero enters")
end

local function formats()
    open("Objects/Machines/Gate.TOF")
    local before = text()
    go("    frame_size = 16 48", "frame_size=16  48")
    vim.lsp.util.apply_text_edits(ask("formatting"), vim.fn.bufnr(), "utf-16")
    expect(text(), before)
end

-- The caller plays the game afterwards.
local function renames()
    local function rename(path, place, name)
        open(path)
        go(place)
        vim.lsp.util.apply_workspace_edit(assert(ask("rename", { newName = name })), "utf-16")
        vim.cmd("silent wall")
    end
    rename("Scenes/Village.TSF", 'var to = "H|ut"', "Potter's hut")
    rename("Scripts/warp.lua", "self.arr|ival", "door")
    expect_within(text(), "game.vars.arrival = self.door")
    rename("Scripts/warp.lua", "kit.is_|hero", "is_player")
    rename("Scripts/warp.lua", "local k|it", "tools")
    expect_within(text(), "tools.is_player(other)")
    go("local t|ools")
    expect({ ask("rename", { newName = "story" }) }, { nil, "warp.lua:2: the local 'story' is here already" })
    go("game.g|o")
    expect({ ask("prepareRename") }, { nil, "there is nothing here that can be renamed" })
end

local passed, fault = xpcall(function()
    set_up()
    for _, part in ipairs({ finds_and_fixes_slips, sees_other_files, completes_scripts, completes_sources,
        navigates, formats, renames }) do
        part()
    end
end, debug.traceback)
io.stderr:write(passed and "" or fault, "\n")
vim.cmd(passed and "qall!" or "cquit")
