local kit = require("lib.hero_kit")
local story = require("lib.story")

local item = {}

local vars = game.vars
local gains = {}

function gains.Gem()
    vars.gems = vars.gems + 1
end

function gains.Heart()
    vars.hearts = math.min(vars.hearts + 1, kit.FULL_HEARTS)
end

function gains.Key()
    vars.has_key = true
    story.notice("The key to the shrine!")
    print("found the key")
end

function gains.Ember()
    vars.has_ember = true
    story.notice("The last ember! Carry it home.", 3)
    print("found the ember")
end

-- game.go starts a scene afresh, so an item remembers in game.vars that it was taken.
local function taken_key(self)
    return scene.name .. " " .. self.id
end

function item.start(self)
    vars.taken = vars.taken or {}
    if vars.taken[taken_key(self)] then
        self:remove()
    end
end

function item.collide(self, other)
    if kit.is_hero(other) then
        gains[self.type]()
        vars.taken[taken_key(self)] = true
        scene.spawn("Effect", self.x, self.y):animate("sparkle")
        self:play("found")
        self:remove()
    end
end

return item
