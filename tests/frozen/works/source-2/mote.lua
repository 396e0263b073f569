local mote = {}

function mote.init(self)
    self.vx, self.vy = math.random(-60, 60), math.random() * 120 - 60
    self.met = 0
end

function mote.update(self)
    if self.y < 0 or self.y > 190 then
        self.y, self.vy = 95, -self.vy
    end
    if self.id % 16 == 0 then
        self.x = self.x + 1
        self.near = #scene.overlap(self.x - 10, self.y - 10, 20, 20)
    end
end

function mote.collide(self, other)
    self.met = self.met + 1
    if self.met > 60 and other.type == "Mote" then
        self:remove()
    end
end

return mote
