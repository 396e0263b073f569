-- Saves the game each time that the hero comes to it.
local kit = require("lib.hero_kit")
local story = require("lib.story")

local save_point = {}

function save_point.update(self, dt)
    self.seconds_alone = (self.seconds_alone or 60) + dt
end

function save_point.collide(self, other)
    if not kit.is_hero(other) then
        return
    end
    if self.seconds_alone > 2 then
        self.state = "lit"
        other.safe_x, other.safe_y = self.x, self.y
        game.vars.hearts = kit.FULL_HEARTS
        game.save("quest")
        self:play("save")
        story.notice("You rest by the fire. Game saved.")
        print("saved in " .. scene.name)
    end
    self.seconds_alone = 0
end

return save_point
