-- Each step has a picture of its own, which the step's number decides.
local scene = {}
local BLENDS = { "normal", "add", "multiply" }
local state

local function below(bound)
    state = (state * 1103515245 + 12345) % 2147483648
    return (state >> 8) % bound
end

local function colour()
    return string.format("#%02x%02x%02x%02x", below(256), below(256), below(256), math.min(below(400), 255))
end

local function draw_one()
    local x, y, blend, kind = below(340) - 10, below(260) - 10, BLENDS[1 + below(3)], below(8)
    if kind == 0 then
        gfx.rect(x, y, 1 + below(90), 1 + below(30), { color = colour(), blend = blend })
    elseif kind == 1 then
        gfx.circle(x, y, 1 + below(20), { color = colour(), blend = blend })
    elseif kind == 2 then
        gfx.text("Collage 42", x, y, { color = colour(), blend = blend })
    else
        gfx.sprite("Lamp", x, y, {
            frame = 1 + below(8),
            scale = (1 + below(6)) / 2,
            rotation = kind == 3 and below(360) or 90 * below(4),
            flip_x = below(2) == 0,
            tint = kind == 4 and colour() or nil,
            flash = kind == 5 and colour() or nil,
            opacity = kind == 6 and below(100) / 100 or 1,
            blend = blend,
        })
    end
end

function scene.draw()
    state = game.frame()
    for count = 1, 80 do
        if count == 60 then
            gfx.clip(below(100), below(100), 200, 120)
        end
        draw_one()
    end
end

return scene
