-- Running and jumping.
local kit = require("lib.hero_kit")
local story = require("lib.story")

local hero = {}

-- A jump pressed just after leaving a ledge, or just before landing, still counts.
local FORGIVEN_STEPS = 6

function hero.start(self)
    kit.arrive(self)
end

local function jump(self)
    self.steps_in_air = self.on_ground and 0 or (self.steps_in_air or 0) + 1
    self.steps_since_press = input.pressed("jump") and 0 or (self.steps_since_press or FORGIVEN_STEPS) + 1
    if self.steps_in_air < FORGIVEN_STEPS and self.steps_since_press < FORGIVEN_STEPS then
        self.vy = -self.jump_speed
        self.steps_in_air, self.steps_since_press = FORGIVEN_STEPS, FORGIVEN_STEPS
        self:play("jump")
    elseif input.released("jump") and self.vy < 0 then
        self.vy = self.vy / 2
    end
end

local function animate(self)
    if self.vx ~= 0 then
        self.flip_x = self.vx < 0
    end
    if self.on_ground then
        self:animate(self.vx == 0 and "idle" or "run")
    elseif self.state == "hurt" then
        self:animate("hurt")
    else
        self:animate(self.vy < 0 and "jump" or "fall")
    end
end

function hero.update(self)
    self.vx = 0
    if not story.busy then
        self.vx = kit.axis("left", "right") * self.speed
        jump(self)
    end
    self.was_falling = self.vy > 0 and not self.on_ground
    animate(self)

    local tile = kit.tile_vars("ground", self.x, self.y - 6)
    if tile.water then
        self:send("fell")
    elseif tile.hurts then
        self:send("hit")
    end
end

function hero.message(self, name)
    if name == "bounce" or (name == "hit" and self.state ~= "hurt") then
        self.vy = -220
    end
end

return hero
