local kit = require("lib.hero_kit")
local story = require("lib.story")

local warp = {}

function warp.collide(self, other)
    if not kit.is_hero(other) then
        return
    end
    if self.needs_key and not game.vars.has_key then
        story.notice("The shrine is locked.", 0.5)
        return
    end
    story.play(function()
        story.fade_out()
        game.vars.arrival = self.arrival
        if self.to == "" then
            game.next_level()
        else
            game.go(self.to)
        end
    end)
end

return warp
