-- A menu for keys, gamepads and the mouse. It needs no other file: copy it into any game.
--
-- An item has a `label`, and any of these functions:
--   choose(item)        runs when it is chosen
--   change(item, step)  runs for left (-1) and right (1), and when an item without `choose` is chosen
--   value(item)         gives the text beside the label, or a number from 0 to 1 for a bar
--
-- Keep the items in a local and the result of `menu.new` in a field, where it can be saved.
local menu = {}

local ROW = 15
local BAR = 60
local PLAIN, CURRENT, BAND, EMPTY = "#bcc5cf", "#ffee9c", "#65447a", "#1a1226"

local function read_pointer()
    local x, y, held = input.pointer()
    return { x = x, y = y, held = held }
end

function menu.new(x, y, width)
    return { x = x, y = y, width = width, current = 1, pointer = read_pointer() }
end

-- Selects the row that the pointer moves to. Gives true if it was clicked.
local function follow_pointer(state, count)
    local before = state.pointer
    state.pointer = read_pointer()
    local x, y = state.pointer.x, state.pointer.y
    local moved, clicked = x ~= before.x or y ~= before.y, state.pointer.held and not before.held

    local row = math.floor((y - state.y) / ROW) + 1
    local inside = x >= state.x and x < state.x + state.width and row >= 1 and row <= count
    if inside and (moved or clicked) then
        state.current = row
    end
    return inside and clicked
end

local function pressed(negative, positive)
    return (input.pressed(positive) and 1 or 0) - (input.pressed(negative) and 1 or 0)
end

-- Gives true if the player did something, which is the time for a sound.
function menu.update(state, items)
    local before = state.current
    local clicked = follow_pointer(state, #items)
    state.current = (state.current + pressed("up", "down") - 1) % #items + 1

    local item, step = items[state.current], pressed("left", "right")
    local chosen = clicked or input.pressed("action")
    if chosen and item.choose then
        item:choose()
    elseif item.change and (chosen or step ~= 0) then
        local is_left = clicked and state.pointer.x < state.x + state.width - 8 - BAR / 2 -- of a bar's middle
        item:change(step ~= 0 and step or is_left and -1 or 1)
    else
        return state.current ~= before
    end
    return true
end

local function draw_value(value, right, y, color)
    if type(value) == "number" then
        gfx.rect(right - BAR, y + 4, BAR, 7, EMPTY)
        gfx.rect(right - BAR + 1, y + 5, (BAR - 2) * value, 5, color)
    else
        gfx.text(value, right, y + 2, { color = color, align = "right" })
    end
end

function menu.draw(state, items)
    gfx.rect(state.x, state.y + (state.current - 1) * ROW, state.width, ROW, BAND)
    for index, item in ipairs(items) do
        local y = state.y + (index - 1) * ROW
        local label, color = game.text(item.label), index == state.current and CURRENT or PLAIN
        if item.value then
            gfx.text(label, state.x + 8, y + 2, color)
            draw_value(item:value(), state.x + state.width - 8, y, color)
        else
            gfx.text(label, state.x + state.width / 2, y + 2, { color = color, align = "center" })
        end
    end
end

return menu
