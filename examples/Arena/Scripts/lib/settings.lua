-- The player's volumes and choice of full screen. The language and the keys are kept without our help.
local settings = {}

local NOTCHES = 10

-- From 0 to 1.
function settings.volume(group)
    return game.stored("volume " .. group, 8) / NOTCHES
end

function settings.change_volume(group, step)
    local notch = math.max(0, math.min(NOTCHES, game.stored("volume " .. group, 8) + step))
    game.store("volume " .. group, notch)
    game.volume(group, (notch / NOTCHES) ^ 2) -- squared, so that the notches sound evenly spaced
end

function settings.toggle_fullscreen()
    local wanted = not game.fullscreen()
    game.fullscreen(wanted)
    game.store("full screen", wanted)
end

function settings.next_language(step)
    local codes = game.languages()
    for index, code in ipairs(codes) do
        if code == game.language() then
            game.language(codes[(index + step - 1) % #codes + 1])
            return
        end
    end
end

-- Call it once, when the game starts.
function settings.restore()
    settings.change_volume("music", 0)
    settings.change_volume("effects", 0)
    if game.stored("full screen", false) then
        game.fullscreen(true)
    end
end

return settings
