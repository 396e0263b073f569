local kit = require("lib.hero_kit")
local story = require("lib.story")

local lever = {}

function lever.collide(self, other)
    if not kit.is_hero(other) or self.state == "pulled" then
        return
    end
    story.notice("Press Enter to pull the lever.", 0.1)
    if input.pressed("action") then
        self.state, self.frame = "pulled", 1
        self:play("pull")
        scene.find(self.opens):send("open")
    end
end

return lever
