local kit = require("../lib/hero_kit")
local look = require("../lib/look")
local menu = require("../lib/menu")

local title = {}

local function new_game()
    kit.new_game()
    game.go("Opening")
end

local function continue()
    game.load("quest")
end

local function next_language()
    local codes = game.languages()
    for index, code in ipairs(codes) do
        if code == game.language() then
            game.language(codes[index % #codes + 1])
            return
        end
    end
end

local items = {
    current = 1,
    { label = "New game", choose = new_game },
    { label = "Continue", choose = continue },
    -- Translators: the name of your own language
    { label = "English", choose = next_language },
    { label = "Quit", choose = game.quit },
}

function title.start()
    items[2].disabled = not game.has_save("quest")
    items.current = items[2].disabled and 1 or 2
end

function title.update(self)
    menu.update(self, items)
    -- Asking about this action keeps the built-in pause screen away.
    if input.pressed("pause") then
        items.current = #items
    end
end

function title.draw()
    menu.draw(items, 104)
    gfx.text(game.text("Arrows: move    Space: jump    Enter: choose"), gfx.width / 2, 167, look.faint)
end

return title
