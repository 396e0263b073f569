local look = require("lib.look")
local scores = require("lib.scores")

local screen = {}

local function draw_row(y, color, place, name, wave, score)
    gfx.text(place, 146, y, { color = color, align = "right" })
    gfx.text(name, 156, y, color)
    gfx.text(wave, 284, y, { color = color, align = "right" })
    gfx.text(score, 348, y, { color = color, align = "right" })
end

function screen.start()
    for place, entry in ipairs(scores.list()) do
        print("high score", place, entry.name, entry.score)
    end
end

function screen.update()
    if input.pressed("action") or input.pressed("pause") or input.pressed("point") then
        game.transition("crossfade", 0.25)
        game.go("Title")
    end
end

function screen.draw()
    look.window("High scores", 34, 250, 204)
    draw_row(68, look.FAINT, "", game.text("Name"), game.text("Wave"), game.text("Score"))
    local list = scores.list()
    for place = 1, scores.PLACES do
        local y, entry = 70 + place * 16, list[place]
        if place == game.vars.place then
            gfx.rect(123, y - 2, 234, 15, "#65447a")
        end
        if entry then
            draw_row(y, place == 1 and look.GOLD or "#fdf6e3", place, entry.name, entry.wave, entry.score)
        else
            draw_row(y, "#5c6482", place, "—", "", "")
        end
    end
    look.centered(game.text("Press {key}", { key = look.key("action") }), 218, look.GOLD)
end

return screen
