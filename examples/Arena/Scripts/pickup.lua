local pickup = {}

function pickup:collide(hero)
    if hero.state ~= "fallen" then
        hero:receive(self.gift)
        self:emit("burst")
        self:play("take")
        self:remove()
    end
end

return pickup
