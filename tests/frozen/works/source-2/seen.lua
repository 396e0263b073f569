return {
    start = function(self) self.opacity = 0.5 end,
    stop = function(self) self.opacity = 1 end,
}
