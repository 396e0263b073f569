-- Pushed over the scene being played, which shows through the background.
local look = require("../lib/look")
local menu = require("../lib/menu")

local pause = {}

local music = { label = "" }

local function show_music()
    music.label = game.volume("music") > 0 and "Music: on" or "Music: off"
end

function music.choose()
    game.volume("music", game.volume("music") > 0 and 0 or 1)
    show_music()
end

local function leave()
    game.go("Title", "Dusk")
end

local items = {
    current = 1,
    { label = "Resume", choose = game.pop },
    music,
    -- Translators: leaves the game for the title screen
    { label = "Title", choose = leave },
}

function pause.start()
    print("paused")
    show_music()
end

function pause.update(self)
    menu.update(self, items)
    if input.pressed("pause") then
        game.pop()
    end
end

function pause.draw()
    gfx.sprite("Panel", 96, 58)
    gfx.text(game.text("Paused"), gfx.width / 2, 43, look.centered)
    menu.draw(items, 74)
end

return pause
