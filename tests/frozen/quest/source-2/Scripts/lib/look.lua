-- The game's colours, text styles and icons.
local INK = "#1a1428"

return {
    plain = { color = "#fff4e0", outline = INK },
    centered = { color = "#fff4e0", outline = INK, align = "center" },
    golden = { color = "#ffc857", outline = INK, align = "center" },
    faint = { color = "#8d86a8", outline = INK, align = "center" },
    speech = { color = "#fff4e0", width = 240 },
    icons = { heart = 0, lost_heart = 1, gem = 2, key = 3, ember = 4, cursor = 5, more = 6 },

    -- Ink, from clear at 0 to solid at 1.
    veil = function(amount)
        return ("%s%02x"):format(INK, math.floor(amount * 255))
    end,
}
