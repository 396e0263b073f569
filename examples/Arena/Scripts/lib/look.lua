-- What the screens have in common.
local look = {
    GOLD = "#fcc04a",
    FAINT = "#8791a8",
    INK = "#1a1226",
    PLAYERS = { "#9fe6e6", "#fcc04a" },
}

local ARROWS = { Up = "↑", Left = "←", Down = "↓", Right = "→" }
local KEY_WORDS = { Space = "Space", Return = "Enter" }

-- What is on an action's first key.
function look.key(action, player)
    local label = input.keys(action, player)[1] or "?"
    return ARROWS[label] or KEY_WORDS[label] and game.text(KEY_WORDS[label]) or label
end

function look.centered(text, y, color, size)
    gfx.text(text, gfx.width / 2, y, { align = "center", color = color, size = size, outline = look.INK })
end

-- A panel in the middle of the screen, under a heading.
function look.window(heading, top, width, height)
    gfx.panel("Panel", (gfx.width - width) / 2, top, width, height, { border = 5 })
    look.centered(game.text(heading), top + 7, look.GOLD, 16)
end

return look
