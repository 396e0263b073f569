-- What the hero does in every kind of scene.
local kit = { FULL_HEARTS = 3 }

function kit.is_hero(object)
    return object.name == "hero"
end

-- -1, 0 or 1.
function kit.axis(negative, positive)
    return (input.down(positive) and 1 or 0) - (input.down(negative) and 1 or 0)
end

-- Moves to the Marker that the last Warp named.
function kit.arrive(hero)
    if hero.safe_x then
        return -- in a loaded game
    end
    local marker = scene.find(game.vars.arrival)
    if marker then
        hero.x, hero.y = marker.x, marker.y
    end
    game.vars.arrival = ""
    hero.safe_x, hero.safe_y = hero.x, hero.y
    camera.follow(hero)
end

-- The vars of the tile at a point, or an empty table.
function kit.tile_vars(tiles, x, y)
    local _, vars = scene.tile(tiles, math.floor(x / 16), math.floor(y / 16))
    return vars or {}
end

function kit.new_game()
    local vars = game.vars
    vars.hearts, vars.gems, vars.arrival, vars.taken = kit.FULL_HEARTS, 0, "", {}
    vars.has_key, vars.has_ember, vars.heard_elder = false, false, false
end

return kit
