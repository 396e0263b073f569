local story = require("lib.story")

local villager = {}

local REACH = 24
local vars = game.vars
local talks = {}

function talks.elder()
    if vars.has_ember then
        story.say("elder", "You have it! Quickly, to the hearth.")
    elseif vars.heard_elder then
        story.say("elder", "The shrine is up the stairs, across the stream. Our fisher keeps its key.")
    else
        story.say("elder", "You dreamed it too? Ninety winters that fire has burned.")
        story.say("hero", "Can we not light another?")
        story.say("elder", "Only from the last ember, in the shrine. Our fisher keeps the key.")
        vars.heard_elder = true
    end
end

function talks.fisher()
    if vars.has_key then
        story.say("fisher", "Mind the floor in there. Some of it is rather warm.")
    else
        story.say("fisher", "The key? I lent it to the potter. It makes a fine pattern in clay.")
    end
end

function talks.potter()
    if vars.has_key then
        story.say("potter", ("And %d gems, too! Bring them by when the kiln is hot."):format(vars.gems))
    else
        story.say("potter", "Was that a key? It is in my hut, the one with the red roof. Go right in.")
    end
end

function villager.start(self)
    self:animate(self.name)
end

function villager.update(self)
    local hero = scene.find("hero")
    if story.busy or math.abs(hero.x - self.x) > REACH or math.abs(hero.y - self.y) > REACH then
        return
    end
    story.notice("Press Enter to talk.", 0.1)
    if input.pressed("action") then
        print("talked to the " .. self.name)
        story.play(talks[self.name])
    end
end

return villager
