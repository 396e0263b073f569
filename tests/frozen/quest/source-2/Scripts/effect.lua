-- Lasts as long as the animation that its spawner starts.
local effect = {}

function effect.update(self)
    if not self.animation then
        self:remove()
    end
end

return effect
