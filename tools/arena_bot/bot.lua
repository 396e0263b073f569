-- Plays Arena's fight in place of `input`, and prints what it does as the lines of an input file.
-- The first player aims with the pointer, and the second uses auto-fire.
local combat = require("combat")

local bot = {}

local STEPS_A_THOUGHT, STEPS_A_TAP = 12, 45
local MIDDLE = { x = 240, y = 144 }
local held, pointer, thought_at = {}, { 0, 0 }, -1

local function hold(action, player, down)
    local name = player == 1 and action or action .. "@" .. player
    if (held[name] or false) ~= down then
        held[name] = down
        print(game.frame() .. (down and " +" or " -") .. name)
    end
end

-- How bad it would be to walk this way for a quarter of a second.
local function cost(hero, x, y)
    local place = { x = hero.x + x * 26, y = hero.y + y * 26 }
    local total = select(3, combat.towards(place, MIDDLE)) / 150 + (x == 0 and y == 0 and 0 or 0.05)
    for part = 1, 3 do
        local column, row = scene.to_cell(hero.x + x * 11 * part, hero.y + y * 11 * part)
        total = total + (scene.tile("walls", column, row) ~= 0 and 20 or 0)
    end
    local enemy = combat.nearest(hero, "Enemy")
    local path = enemy and scene.path(hero, enemy.x, enemy.y)
    if path and #path > 1 then -- there is a wall in the line of fire
        local way_x, way_y = combat.towards(hero, path[1])
        total = total - (way_x * x + way_y * y) / 2
    end
    for _, other in ipairs(scene.all()) do
        local ahead = { x = other.x + (other.vx or 0) / 4, y = other.y + (other.vy or 0) / 4 }
        local _, _, distance = combat.towards(place, ahead)
        if other:is("Enemy") or other:is("Spit") then
            total = total + 1500 / math.max(distance - other.width / 2, 4) ^ 2
        elseif other:is("Hero") and other ~= hero then
            total = total + 30 / (distance + 20)
        elseif other:is("Pickup") or other:is("Ember") then
            total = total - (other:is("Pickup") and 150 or 12) / (distance + 40)
        end
    end
    return total
end

local function steer(hero)
    local best_x, best_y, least = 0, 0, math.huge
    for x = -1, 1 do
        for y = -1, 1 do
            local length = math.max(1, math.sqrt(x * x + y * y))
            local total = cost(hero, x / length, y / length)
            if total < least then
                best_x, best_y, least = x, y, total
            end
        end
    end
    hold("left", hero.player, best_x < 0)
    hold("right", hero.player, best_x > 0)
    hold("up", hero.player, best_y < 0)
    hold("down", hero.player, best_y > 0)
    hold("dash", hero.player, least > 6 and not bot.down("dash", hero.player))
end

local function aim(hero)
    local enemy, distance = combat.nearest(hero, "Enemy")
    hold(hero.player == 1 and "point" or "auto_fire", hero.player, enemy ~= nil)
    if enemy and hero.player == 1 then
        local lead = distance / 400
        local x, y = camera.to_screen(enemy.x + enemy.vx * lead, enemy.y + enemy.vy * lead)
        pointer = { math.floor(x), math.floor(y) }
        print(game.frame() .. " pointer " .. pointer[1] .. " " .. pointer[2])
    end
end

local function think()
    if game.frame() % STEPS_A_THOUGHT == 0 and thought_at ~= game.frame() then
        thought_at = game.frame()
        for _, hero in ipairs(scene.all("Hero")) do
            steer(hero)
            aim(hero)
        end
    end
end

function bot.down(action, player)
    think()
    return held[(player or 1) == 1 and action or action .. "@" .. player] or false
end

function bot.axis(negative, positive, player)
    return (bot.down(positive, player) and 1.0 or 0.0) - (bot.down(negative, player) and 1.0 or 0.0)
end

function bot.pressed(action, player)
    if action ~= "action" then
        return bot.down(action, player) and thought_at == game.frame()
    elseif game.frame() % STEPS_A_TAP == 0 then
        print(game.frame() .. " +action -action")
        return true
    end
    return false
end

function bot.pointer()
    return pointer[1], pointer[2]
end

return bot
