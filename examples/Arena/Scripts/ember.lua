local combat = require("lib.combat")

local ember = {}

local REACH, PULL = 56, 40

function ember:init()
    self.vx, self.vy = math.random(-80, 80), math.random(-80, 80)
end

function ember:update()
    local hero, distance = combat.nearest(self, "Hero")
    self.vx, self.vy = self.vx * 0.85, self.vy * 0.85
    if hero and distance < REACH then
        local x, y = combat.towards(self, hero)
        self.vx, self.vy = self.vx + x * PULL, self.vy + y * PULL
    end
end

function ember:collide(hero)
    if hero.state ~= "fallen" then
        self:play("take", { pitch = 1 + combat.level_gathered() })
        game.vars.embers = game.vars.embers + 1
        self:remove()
    end
end

return ember
