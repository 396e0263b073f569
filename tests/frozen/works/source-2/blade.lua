return {
    update = function(self, dt)
        self.rotation = self.rotation + self.turn * dt
        self.scale_x = 1 + game.frame() % 40 / 100
    end,
}
