local Lift = {}
Lift.__index = Lift

function Lift:direction()
    return self.clock // 50 % 2 == 0 and 1 or -1
end

function Lift.init(self)
    setmetatable(self, Lift)
    self.clock = 0
end

function Lift.update(self)
    self.clock = self.clock + 1
    if self.by_velocity then
        self.vx, self.vy = 30 * self:direction(), -45 * self:direction()
    else
        self.x, self.y = self.x + 0.75 * self:direction(), self.y - self:direction()
    end
end

return Lift
