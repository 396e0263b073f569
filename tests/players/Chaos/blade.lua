return {
    update = function(self)
        self.rotation = self.rotation + 5 * math.sin(game.vars.x * self.x)
    end,
}
