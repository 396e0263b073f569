-- Speech, notices and fades. A module runs once in each scene, so all of a scene's scripts share this table.
-- The Overlay object draws it.
local story = { darkness = 1, busy = false }

local PORTRAITS = { hero = 0, elder = 1, potter = 2, fisher = 3 }

-- Runs a cut-scene. The hero stands still until it ends.
function story.play(body)
    if story.busy then
        return
    end
    story.busy = true
    game.run(function()
        body()
        game.wait()
        story.busy = false
    end)
end

function story.confirmed()
    return input.pressed("action") or input.pressed("jump")
end

-- Inside story.play: shows a line letter by letter, and waits for the player.
function story.say(speaker, text)
    local speech = { portrait = PORTRAITS[speaker], text = text, shown = 0 }
    story.speech = speech
    repeat
        game.wait()
        local was_complete = speech.shown >= #text
        speech.shown = story.confirmed() and #text or math.min(speech.shown + 1, #text)
    until was_complete and story.confirmed()
    story.speech = nil
end

-- Inside story.play.
function story.fade_out()
    story.leaving = true
    game.wait(0.4)
end

function story.notice(text, seconds)
    story.notice_text = text
    story.notice_seconds = seconds or 2
end

return story
