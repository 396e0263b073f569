local story = require("lib.story")

local villager = {}

local REACH = 24
local vars = game.vars
local talks = {}

function talks.elder()
    if vars.has_ember then
        story.talk("elder with ember")
    elseif vars.heard_elder then
        story.talk("elder again")
    else
        story.talk("elder")
        vars.heard_elder = true
    end
end

function talks.fisher()
    story.talk(vars.has_key and "fisher with key" or "fisher")
end

function talks.potter()
    story.talk(vars.has_key and "potter with key" or "potter")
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
