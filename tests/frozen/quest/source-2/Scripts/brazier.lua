local kit = require("lib.hero_kit")

local brazier = {}

local function all_lit()
    for _, each in ipairs(scene.all("Brazier")) do
        if each.state ~= "lit" then
            return false
        end
    end
    return true
end

function brazier.collide(self, other)
    if kit.is_hero(other) and self.state ~= "lit" then
        self.state = "lit"
        self:play("kindle")
        if all_lit() then
            scene.find("steps up"):send("open")
        end
    end
end

return brazier
