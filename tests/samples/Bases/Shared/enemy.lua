return {
    start = function(self)
        print(self.type, self.health, self.speed, self.frame, self.width)
        self:animate("walk")
        self:play("hurt")
        if self:is("Queen") then
            self:play("roar")
            print(self.subjects)
        end
    end,
}
