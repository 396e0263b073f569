-- Lines of speech that appear letter by letter. It needs no other file: copy it into any game.
--
-- Keep the result of `dialogue.new` in a field, where it can be saved.
local dialogue = {}

local LETTERS_A_STEP = 1

-- The lines are in the first language, and are translated as they are shown.
function dialogue.new(lines)
    return { lines = lines, current = 1, shown = 0 }
end

-- `action` shows the rest of a line, and then the next one. Gives "talking", "waiting" or "done".
function dialogue.update(state)
    local line = state.lines[state.current]
    if not line then
        return "done"
    end
    local length = utf8.len(game.text(line))
    if state.shown < length then
        state.shown = input.pressed("action") and length or state.shown + LETTERS_A_STEP
        return "talking"
    end
    if input.pressed("action") then
        state.current, state.shown = state.current + 1, 0
    end
    return state.lines[state.current] and "waiting" or "done"
end

-- Draws the text within a box, whose background is up to you.
function dialogue.draw(state, x, y, width, height)
    local line = state.lines[state.current]
    if not line then
        return
    end
    local text = game.text(line)
    gfx.text(text, x, y, { width = width - 12, reveal = state.shown / math.max(1, utf8.len(text)) })
    if state.shown >= utf8.len(text) then
        gfx.text("▼", x + width, y + height - 12 + game.frame() // 20 % 2, { align = "right" })
    end
end

return dialogue
