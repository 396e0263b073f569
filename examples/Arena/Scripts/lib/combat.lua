-- What heroes and enemies have in common.
local combat = { MOST_HEARTS = 5, MOST_MULTIPLIER = 9, GIFT_SECONDS = 9 }

local EMBERS_A_LEVEL = 8

-- The direction from an object to a point, of length 1, and the distance.
function combat.towards(from, to)
    local dx, dy = to.x - from.x, to.y - from.y
    local distance = math.max(math.sqrt(dx * dx + dy * dy), 0.001)
    return dx / distance, dy / distance, distance
end

function combat.angle(from, to)
    return math.atan(to.y - from.y, to.x - from.x)
end

-- The nearest object of a type that has not fallen, and its distance.
function combat.nearest(from, type)
    local best, least = nil, math.huge
    for _, other in ipairs(scene.all(type)) do
        local _, _, distance = combat.towards(from, other)
        if distance < least and other.state ~= "fallen" then
            best, least = other, distance
        end
    end
    return best, least
end

function combat.fire(from, type, angle)
    local x, y = math.cos(angle), math.sin(angle)
    local shot = scene.spawn(type, from.x + x * 4, from.y + y * 4)
    shot.vx, shot.vy, shot.rotation = x * shot.speed, y * shot.speed, math.deg(angle)
    return shot
end

function combat.multiplier()
    return math.min(combat.MOST_MULTIPLIER, 1 + game.vars.embers // EMBERS_A_LEVEL)
end

-- How far it is to the next multiplier, from 0 to 1.
function combat.level_gathered()
    return game.vars.embers % EMBERS_A_LEVEL / EMBERS_A_LEVEL
end

return combat
