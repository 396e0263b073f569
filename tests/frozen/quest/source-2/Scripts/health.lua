-- Losing hearts. Enemies and hazards send "hit" or "fell".
local kit = require("lib.hero_kit")
local story = require("lib.story")

local health = {}

local function return_to_safety(self)
    self.x, self.y, self.vx, self.vy = self.safe_x, self.safe_y, 0, 0
    story.darkness = 1
end

function health.message(self, name)
    if name == "fell" or (name == "hit" and self.state ~= "hurt") then
        game.vars.hearts = game.vars.hearts - 1
        self.state = "hurt"
        self:play("hurt")
        if game.vars.hearts == 0 then
            game.vars.hearts = kit.FULL_HEARTS
            story.notice("You catch your breath, and try again.")
            return_to_safety(self)
        elseif name == "fell" then
            return_to_safety(self)
        end
    end
end

return health
