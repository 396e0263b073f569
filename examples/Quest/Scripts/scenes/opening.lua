local story = require("../lib/story")

local opening = {}

local function walk(hero, target_x)
    if hero.x >= target_x then
        return -- in a loaded game
    end
    hero:animate("run")
    while hero.x < target_x do
        hero.vx = 50
        game.wait()
    end
    hero.vx = 0
    hero:animate("idle")
end

function opening.start()
    -- The cut-scene moves the hero, so the player's controls go.
    local hero = scene.find("hero")
    hero:drop("script")
    story.play(function()
        walk(hero, 150)
        story.talk("dusk")
        game.video("fire_out")
        game.wait()
        story.talk("no smoke")
        hero:animate("run")
        hero.vx = 100
        story.fade_out()
        game.go("Meadow")
    end)
end

return opening
