local lamp = {}

function lamp.update(self)
    local stall = game.data("stalls")[(game.frame() // 70 + self.id) % 3 + 1]
    local path = scene.path(self, stall.x, stall.y)
    local angle = path and math.atan(path[1].y - self.y, path[1].x - self.x) + game.vars.x - 0.5 or 0
    self.vx, self.vy = stall.speed * math.cos(angle), stall.speed * math.sin(angle)
    self.rotation, self.opacity = math.deg(angle), 0.6 + 0.4 * game.vars.x
    self:play("hum", { pitch = 0.5 + 2 * game.vars.x })
    game.vars.x = (game.vars.x + self.x * self.y) % 1
end

function lamp.hit(self, contact)
    self:emit("debris")
    self.flash = contact.tile and "#ffffff80" or nil
    camera.shake(3 * math.abs(contact.normal_x), 0.2)
end

return lamp
