-- Comes within range, stands, glows and spits.
local combat = require("lib.combat")

local spitter = {}

local RANGE, SECONDS_A_SHOT = 150, 1.5

function spitter:init()
    self.charge = 0
end

function spitter:update(dt)
    local target = self.target
    if not target or #self.path > 1 or select(3, combat.towards(self, target)) > RANGE then
        return -- a path with a turn in it means a wall in between
    end
    self.vx, self.vy = self.push_x, self.push_y
    self.charge = self.charge + dt
    if self.charge > SECONDS_A_SHOT then
        self.charge = 0
        combat.fire(self, "Spit", combat.angle(self, target))
        self:play("spit")
    elseif self.charge > SECONDS_A_SHOT - 0.3 then
        self.flash = "#ff80a080"
    end
end

return spitter
