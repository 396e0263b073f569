local look = require("lib.look")
local menu = require("lib.menu")
local scores = require("lib.scores")
local settings = require("lib.settings")

local title = {}

local function play(item)
    game.vars.players = item.players
    game.transition("iris", 0.8)
    game.go("Fight")
end

local ITEMS = {
    { label = "One player", players = 1, choose = play },
    { label = "Two players", players = 2, choose = play },
    { label = "High scores", choose = function() game.go("Scores") end },
    { label = "Options", choose = function() game.push("Options") end },
    { label = "Quit", choose = function() game.quit() end },
}

function title:init()
    self.menu = menu.new(178, 126, 124)
    game.vars.place = 0
    if game.frame() == 0 then
        settings.restore()
    end
end

function title:update()
    if menu.update(self.menu, ITEMS) then
        self:play("blip")
    end
end

function title:draw()
    look.centered(game.text("Hold out until dawn"), 96, "#fdf6e3")
    gfx.panel("Panel", 170, 118, 140, 91, { border = 5 })
    menu.draw(self.menu, ITEMS)
    local best = scores.list()[1]
    if best then
        look.centered(game.text("Best: {score}, by {name}", best), 214, look.GOLD)
    end
end

return title
