local dizzy = {}

function dizzy.start(self)
    self:animate("blink")
    self.tint = "#ff8080"
    game.run(function()
        game.wait(0.4)
        self.state = nil
    end)
end

function dizzy.update(self)
    self.rotation = self.rotation + 7
end

function dizzy.stop(self)
    self.rotation, self.tint = 0, nil
    self:animate("run")
end

return dizzy
