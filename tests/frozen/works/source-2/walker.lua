local walker = {}

function walker:turn()
    self.speed = -self.speed
    self.flip_x = self.speed < 0
end

function walker.update(self)
    if self.name == "hero" then
        self.speed = input.down("left") and -110 or input.down("right") and 110 or 0
    elseif self.vx == 0 and self.on_ground and game.frame() > 1 then
        self:turn()
    end
    self.vx = self.speed
    if self.on_ground and (self.name and input.pressed("jump") or math.random(90) == 1) then
        self.vy = -260
        self:play("jump")
        local spark = scene.spawn("Spark", self.x, self.y)
        spark.vx, spark.vy = math.random(-40, 40), -30.5
        self.last_spark = spark
    end
    local ray = scene.raycast(self.x, self.y - 9, self.x + self.speed, self.y + 20, 1)
    self.ahead = ray and ray.distance
end

function walker.collide(self, other)
    if other.type == "Blade" then
        self.state = "dizzy"
        game.vars.hits = game.vars.hits + 1
    end
end

return walker
