return { start = function(self) print("late", self.id) end }
