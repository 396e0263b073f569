-- Throws rings and fans in turn, and faster when it is wounded.
local combat = require("lib.combat")

local warden = {}

function warden:init()
    self.health = self.health * game.vars.players
    self.full_health = self.health
    self.charge, self.volleys = 0, 0
end

function warden:update(dt)
    self.charge = self.charge + dt * (self.health < self.full_health / 2 and 1.6 or 1)
    if self.charge < 1.4 or not self.target then
        return
    end
    self.charge, self.volleys = 0, self.volleys + 1
    local count, gap = 5, 0.22
    if self.volleys % 2 == 0 then
        count, gap = 18, math.pi / 9
    end
    for index = 1, count do
        combat.fire(self, "Spit", combat.angle(self, self.target) + (index - (count + 1) / 2) * gap)
    end
    self:play("spit", { pitch = 0.6 })
end

return warden
