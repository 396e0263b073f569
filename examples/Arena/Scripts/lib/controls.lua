-- Turns keys, sticks and the mouse into what a hero wants to do.
local combat = require("combat")

local controls = {}

-- Alone, a hero answers to every key and gamepad.
local function player(hero)
    return game.vars.players > 1 and hero.player or nil
end

-- A direction no longer than 1.
function controls.move(hero)
    local x, y = input.axis("left", "right", player(hero)), input.axis("up", "down", player(hero))
    local length = math.max(1, math.sqrt(x * x + y * y))
    return x / length, y / length
end

function controls.dash(hero)
    return input.pressed("dash", player(hero))
end

-- The angle to fire at, or nil; and true if the game did the aiming.
function controls.aim(hero)
    local x = input.axis("aim_left", "aim_right", player(hero))
    local y = input.axis("aim_up", "aim_down", player(hero))
    if x ~= 0 or y ~= 0 then
        return math.atan(y, x), false
    elseif input.down("point", player(hero)) then
        local pointer_x, pointer_y = input.pointer()
        x, y = camera.to_scene(pointer_x, pointer_y)
        return combat.angle(hero, { x = x, y = y }), false
    end
    local enemy = input.down("auto_fire", player(hero)) and combat.nearest(hero, "Enemy")
    return enemy and combat.angle(hero, enemy) or nil, true
end

return controls
