return { start = function(self) self:remove() end }
