-- The high-score table, best first.
local scores = { PLACES = 8 }

function scores.list()
    return game.stored("scores", {})
end

-- The place that a score would take, or nil.
function scores.place(score)
    local place = 1
    for _, entry in ipairs(scores.list()) do
        place = place + (entry.score >= score and 1 or 0)
    end
    return score > 0 and place <= scores.PLACES and place or nil
end

function scores.add(entry)
    local list = scores.list()
    table.insert(list, scores.place(entry.score), entry)
    list[scores.PLACES + 1] = nil
    game.store("scores", list)
end

return scores
