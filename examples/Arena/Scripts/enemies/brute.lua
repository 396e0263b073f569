-- Plods, stops to glow, and charges.
local brute = {}

function brute:update()
    local beat = self.age % 4
    if beat > 3.2 then
        self.vx, self.vy = self.vx * 4, self.vy * 4
    elseif beat > 2.6 then
        self.vx, self.vy, self.flash = 0, 0, "#ff402080"
    end
end

return brute
