-- Hurts the hero, unless the hero lands on it.
local kit = require("lib.hero_kit")

local enemy = {}

function enemy.collide(self, other)
    if not kit.is_hero(other) then
        return
    end
    if other.was_falling and other.y < self.y + 2 then
        other:send("bounce")
        scene.spawn("Effect", self.x, self.y - 4):animate("puff")
        self:play("stomp")
        self:remove()
    else
        other:send("hit")
    end
end

return enemy
