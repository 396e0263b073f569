local sounds = { "flac", "mp3", "ogg", "opus", "wav" }

return {
    update = function(self)
        game.vars.x = (game.vars.x + math.atan(self.y, self.x)) % 1
        self.rotation = 360 * game.vars.x
        if self.y > 180 then
            self.x, self.y, self.vy = 60 + 200 * game.vars.x, 0, 0
        end
        if game.frame() % 20 == 0 then
            self:play(sounds[game.frame() // 20 % #sounds + 1])
        end
    end,
}
