-- Swings from side to side of the path.
local weave = {}

function weave:update()
    local swing = math.sin(self.age * 6 + self.id) * 0.7
    self.vx, self.vy = self.vx - self.vy * swing, self.vy + self.vx * swing
end

return weave
