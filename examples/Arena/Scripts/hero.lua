local combat = require("lib.combat")
local controls = require("lib.controls")
local look = require("lib.look")

local hero = {}

local DASH_SPEED, DASH_SECONDS, DASH_REST = 330, 0.15, 0.8
local WAND = { color = "#c2854f", layer = 1 }

function hero:init()
    self.angle = 0
    -- Seconds left of each.
    self.timers = { reload = 0, dash = 0, rest = 0, safe = 0, blink = 0, fan = 0, rapid = 0 }
end

local function move(self)
    local x, y = controls.move(self)
    local moving = x ~= 0 or y ~= 0
    if moving and self.timers.rest == 0 and controls.dash(self) then
        self.timers.dash, self.timers.rest = DASH_SECONDS, DASH_REST
        self.timers.safe = math.max(self.timers.safe, DASH_SECONDS * 2)
        self.vx, self.vy = x * DASH_SPEED, y * DASH_SPEED
        self:play("dash")
    end
    if self.timers.dash > 0 then
        self:emit("trail", 4)
    else
        self.vx = self.vx + (x * self.speed - self.vx) * 0.3
        self.vy = self.vy + (y * self.speed - self.vy) * 0.3
    end
    if moving then
        self.angle = math.atan(y, x)
        self:animate(self.player == 1 and "walk1" or "walk2")
    else
        self.frame = (self.player - 1) * 4
    end
end

local function shoot(self)
    local angle, assisted = controls.aim(self)
    self.angle = angle or self.angle
    if not angle or self.timers.reload > 0 then
        return
    end
    -- Aiming for yourself pays.
    self.timers.reload = (assisted and 0.22 or 0.14) * (self.timers.rapid > 0 and 0.5 or 1)
    local sides = self.timers.fan > 0 and 1 or 0
    for side = -sides, sides do
        local bolt = combat.fire(self, "Bolt", angle + side * 0.2 + (math.random() - 0.5) * 0.06)
        bolt.tint = look.PLAYERS[self.player]
    end
    self:play("shoot", { pitch = 0.9 + 0.2 * math.random() })
end

function hero:update(dt)
    for name, left in pairs(self.timers) do
        self.timers[name] = math.max(0, left - dt)
    end
    self.flash = self.timers.blink * 12 % 2 > 1
    if self.state ~= "fallen" then
        move(self)
        shoot(self)
        self.flip_x = math.cos(self.angle) < 0
    end
end

-- Gives false if the blow passed through.
function hero:hurt()
    if self.timers.safe > 0 or self.state == "fallen" then
        return false
    end
    self.hearts, self.timers.safe, self.timers.blink = self.hearts - 1, 1.5, 1.5
    game.vars.embers = 0
    self:emit("burst")
    self:play("hurt")
    camera.shake(6, 0.35)
    if self.hearts == 0 then
        self.state, self.rotation, self.opacity, self.frame = "fallen", 90, 0.5, (self.player - 1) * 4
        self.vx, self.vy = 0, 0
    end
    return true
end

function hero:revive()
    if self.state == "fallen" then
        self.state, self.rotation, self.opacity, self.hearts = nil, 0, 1, 2
        self:emit("burst")
    end
end

function hero:receive(gift)
    if gift == "heart" then
        self.hearts = math.min(combat.MOST_HEARTS, self.hearts + 1)
    else
        self.timers[gift] = combat.GIFT_SECONDS
    end
end

-- The wand, whose tip is lit while a dash is ready.
function hero:draw()
    if self.state ~= "fallen" then
        local x, y = math.cos(self.angle), math.sin(self.angle)
        local tip = self.timers.rest == 0 and look.PLAYERS[self.player] or look.FAINT
        gfx.line(self.x + x * 6, self.y + y * 6, self.x + x * 11, self.y + y * 11, WAND)
        gfx.circle(self.x + x * 12, self.y + y * 12, 2, { color = tip, world = true })
    end
end

return hero
