-- Carries the hero to another layer. Things meet only on their own layer, so the floor's walls do not hinder
-- someone on the dais, and the ember is out of reach from below.
local kit = require("lib.hero_kit")
local story = require("lib.story")

local stairs = {}

local STEPS = 30

local function climb(hero, marker)
    local from_x, from_y = hero.x, hero.y
    hero:drop("collider")
    hero.layer = math.max(hero.layer, marker.layer)
    for step = 1, STEPS do
        hero.x = from_x + (marker.x - from_x) * step / STEPS
        hero.y = from_y + (marker.y - from_y) * step / STEPS
        game.wait()
    end
    hero.layer = marker.layer
    hero:add("collider", { box = { -4, -6, 8, 6 }, body = "dynamic" })
    print("now on layer " .. hero.layer)
end

function stairs.collide(self, other)
    if not kit.is_hero(other) then
        return
    end
    if self.sealed then
        story.notice("A chill bars the way. Light the three braziers.", 0.5)
    else
        story.play(function()
            climb(other, scene.find(self.to))
        end)
    end
end

function stairs.message(self, name)
    if name == "open" then
        self.sealed = false
        story.notice("The chill lifts from the steps.")
    end
end

return stairs
