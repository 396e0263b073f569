local look = require("../lib/look")
local story = require("../lib/story")

local ending = {}

function ending.init(self)
    self.seconds = 0
end

function ending.start()
    print(("the end, with %d gems"):format(game.vars.gems))
end

function ending.update(self, dt)
    self.seconds = self.seconds + dt
    if self.seconds > 2 and story.confirmed() then
        game.go("Title", "Dusk")
    end
end

function ending.draw(self)
    gfx.text(game.text("The hearth burns again."), gfx.width / 2, 26, look.golden)
    local haul = game.text("You brought home the ember and {count} gem.", {
        count = game.vars.gems,
        plural = "You brought home the ember and {count} gems.",
    })
    gfx.text(haul, gfx.width / 2, 42, look.centered)
    if self.seconds > 2 then
        gfx.text(game.text("The End"), gfx.width / 2, 164, look.golden)
    end
    gfx.rect(0, 0, gfx.width, gfx.height, look.veil(math.max(0, 1 - self.seconds)))
end

return ending
