local flicker = {}

function flicker:update()
    local time = game.frame() + self.id * 17
    self.opacity = 0.9 + 0.06 * math.sin(time / 5) + 0.04 * math.sin(time / 2.3)
end

return flicker
