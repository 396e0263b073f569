-- To and fro, within `range` of where it was placed.
local patrol = {}

function patrol.init(self)
    self.home_x = self.x
    self.vx = -self.speed
end

function patrol.update(self)
    if math.abs(self.x - self.home_x) >= self.range then
        self.vx = self.x < self.home_x and self.speed or -self.speed
    end
    self.flip_x = self.type ~= "Lift" and self.vx < 0
end

return patrol
