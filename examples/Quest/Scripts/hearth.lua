local kit = require("lib.hero_kit")
local story = require("lib.story")

local hearth = {}

function hearth.collide(self, other)
    if not kit.is_hero(other) then
        return
    end
    if not game.vars.has_ember then
        story.notice("The hearth is cold.", 0.5)
        return
    end
    story.play(function()
        self.state = "lit"
        self:play("save")
        game.wait(1)
        story.talk("fire")
        story.fade_out()
        game.go("Ending")
    end)
end

return hearth
