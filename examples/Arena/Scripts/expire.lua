-- Blinks for two seconds, and is gone. The object file says when, with `after`.
local expire = {}

function expire:update()
    self.blinked = (self.blinked or 0) + 1
    self.visible = self.blinked % 12 < 8
    if self.blinked == 120 then
        self:remove()
    end
end

return expire
