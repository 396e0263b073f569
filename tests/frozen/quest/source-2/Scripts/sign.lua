local kit = require("lib.hero_kit")
local story = require("lib.story")

local sign = {}

function sign.collide(self, other)
    if kit.is_hero(other) then
        story.notice(self.text, 0.1)
    end
end

return sign
