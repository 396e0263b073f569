local walker = {}

function walker.update(self)
    if input.down("right") then
        self.x = self.x + 1
    end
    if self.x == 40 then
        self:send("arrived")
    end
end

function walker.message(self)
    self.state = "resting"
end

return walker
