-- Every enemy's script. It sets the velocity, which the scripts of the types below it may then change.
local combat = require("lib.combat")

local enemy = {}

local GIFTS = { "fan", "rapid", "heart" }
local KILLS_A_GIFT = 9
local STEPS_A_SEARCH = 12

function enemy:init()
    self.age, self.stunned = 0, 0
    self.full_health = self.health
    -- So that they do not march in single file.
    self.push_x, self.push_y = math.random(-260, 260), math.random(-260, 260)
    self.speed = self.speed * (0.8 + 0.4 * math.random())
    self.path = {}
end

local function follow_path(self)
    if self.path[1] and select(3, combat.towards(self, self.path[1])) < 2 then
        table.remove(self.path, 1)
    end
    -- By id, so that they do not all search in the same step.
    if not self.path[1] or (game.frame() + self.id) % STEPS_A_SEARCH == 0 then
        self.path = scene.path(self, self.target.x, self.target.y) or { self.target }
    end
    return combat.towards(self, self.path[1])
end

function enemy:update(dt)
    self.age, self.stunned = self.age + dt, self.stunned - dt
    self.opacity = self.age * 3
    self.flash = self.stunned > 0 and "#ffffffc0" or nil
    self.target = combat.nearest(self, "Hero")

    local x, y = 0, 0
    if self.target then
        x, y = follow_path(self)
    end
    self.vx, self.vy = x * self.speed + self.push_x, y * self.speed + self.push_y
    self.push_x, self.push_y = self.push_x * 0.8, self.push_y * 0.8
end

function enemy:push(x, y)
    self.push_x, self.push_y = self.push_x + x, self.push_y + y
end

function enemy:collide(other)
    if other:is("Enemy") then -- keep a crowd from becoming a heap
        local x, y = combat.towards(other, self)
        self:push(x * 6, y * 6)
    elseif other:is("Hero") and self.opacity == 1 then
        other:hurt()
    end
end

local function die(self)
    game.vars.score = game.vars.score + self.worth * combat.multiplier()
    game.vars.kills = game.vars.kills + 1
    for _ = 1, self.embers do
        scene.spawn("Ember", self.x, self.y)
    end
    if game.vars.kills % KILLS_A_GIFT == 0 then
        local index = (game.vars.kills // KILLS_A_GIFT - 1) % #GIFTS + 1
        local pickup = scene.spawn("Pickup", self.x, self.y)
        pickup.gift, pickup.frame = GIFTS[index], index % #GIFTS
    end
    self:emit("burst")
    self:emit("flare")
    self:emit("stain")
    self:play("die", { pitch = 0.85 + 0.3 * math.random() })
    camera.shake(1 + self.embers / 2, 0.15 + self.embers / 20)
    self:remove()
end

function enemy:hurt(shot)
    self.health, self.stunned = self.health - 1, 0.05
    self:push(shot.vx / self.full_health, shot.vy / self.full_health)
    self:play("hit")
    if self.health == 0 then
        die(self)
    end
    return true
end

return enemy
