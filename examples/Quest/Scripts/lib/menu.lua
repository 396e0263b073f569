-- A menu is a list of { label, choose, disabled } with a `current` index.
local look = require("look")
local story = require("story")

local menu = {}

local LINE_HEIGHT = 15

local function move(items, step)
    repeat
        items.current = (items.current + step - 1) % #items + 1
    until not items[items.current].disabled
end

function menu.update(self, items)
    if input.pressed("up") or input.pressed("down") then
        move(items, input.pressed("up") and -1 or 1)
        self:play("blip")
    elseif story.confirmed() then
        self:play("blip")
        items[items.current].choose()
    end
end

function menu.draw(items, top)
    for index, item in ipairs(items) do
        local y = top + (index - 1) * LINE_HEIGHT
        local label = game.text(item.label)
        local style = item.disabled and look.faint or look.centered
        if index == items.current then
            style = look.golden
            local left = (gfx.width - gfx.text_size(label)) // 2
            gfx.sprite("Icons", left - 17 + game.frame() // 20 % 2, y - 2, look.icons.cursor)
        end
        gfx.text(label, gfx.width / 2, y, style)
    end
end

return menu
