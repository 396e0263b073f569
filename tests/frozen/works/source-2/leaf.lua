local leaf = {}

function leaf.update(self, dt)
    if self.id % 3 == 0 then
        self.x = (math.floor(self.x) + 3) % 960
    elseif self.id % 3 == 1 then
        self.y = self.y + 11 * dt
    elseif game.frame() == self.id % 50 then
        self.vx = 25
    end
end

return leaf
