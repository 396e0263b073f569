return { start = function(self) print("flap") scene.spawn("Coin", self.x, self.y) end }
