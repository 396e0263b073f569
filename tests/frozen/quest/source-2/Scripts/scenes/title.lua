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

local items = {
    current = 1,
    { label = "New game", choose = new_game },
    { label = "Continue", choose = continue },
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
    menu.draw(items, 116)
    gfx.text("Arrows: move    Space: jump    Enter: choose", gfx.width / 2, 167, look.faint)
end

return title
