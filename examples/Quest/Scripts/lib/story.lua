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

-- Shows a line letter by letter, and waits for the player. It takes as long in every language as in the
-- first, so one playthrough serves them all.
local function say(line)
    local text = game.text(line.text, { count = game.vars.gems, plural = line.plural })
    local speech = { portrait = PORTRAITS[line.speaker], text = text, step = 0, steps = #line.text }
    story.speech = speech
    repeat
        game.wait()
        local was_complete = speech.step >= speech.steps
        speech.step = story.confirmed() and speech.steps or math.min(speech.step + 1, speech.steps)
    until was_complete and story.confirmed()
    story.speech = nil
end

-- Inside story.play: says each line of a talk in Data/dialogue.csv.
function story.talk(name)
    for _, line in ipairs(game.data("dialogue")) do
        if line.talk == name then
            say(line)
        end
    end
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
